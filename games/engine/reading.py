"""Reading a record from a file, as people save them."""

import json
import re
from typing import Any, TypeVar, get_args

from .cards import parse_deck
from .errors import N_, BadRecord, GinError, quoted
from .match import EndedBy, Ending
from .moves import Move, parse_move
from .record import FORMAT, HandRecord, Record, at_move, in_hand
from .rules import parse_rules
from .shuffle import ENTROPY_PATTERN, SECRET_PATTERN, Shuffle

MOST_RECORD_BYTES = 1024 * 1024

# An opening brace, other than RTF's, after any byte-order mark and blanks, in any Unicode encoding.
_LIKE_A_RECORD = re.compile(rb"[\s\0\xef\xbb\xbf\xfe\xff]*\{(?!\\)")

T = TypeVar("T")

_MUST_BE: dict[type, str] = {
    dict: N_("%(key)s must be an object."),
    list: N_("%(key)s must be a list."),
    str: N_("%(key)s must be text."),
}


def read_record(content: bytes) -> Record:
    """Raises `BadRecord`. Only `replay` tells whether the moves are legal."""
    if content.startswith(b"PK\3\4"):
        raise BadRecord(N_("This is not a record but a ZIP file. If it holds records, unpack it."))
    if len(content) > MOST_RECORD_BYTES:
        raise BadRecord(N_("The file is over 1 MB, which is too large for a record."))
    try:
        return _record(_decode(content))
    except GinError as error:
        raise BadRecord(error.template, **error.details) from None


def _decode(content: bytes) -> object:
    try:
        # Given bytes, json tells UTF-8, UTF-16 and a BOM apart by itself.
        return json.loads(content, object_pairs_hook=_fold_keys)
    except GinError:
        raise
    except (UnicodeDecodeError, json.JSONDecodeError) as error:
        raise _unreadable(content, error) from None
    except (RecursionError, ValueError):
        raise BadRecord(N_("The file nests too deeply, or holds too long a number.")) from None


def _unreadable(content: bytes, error: UnicodeDecodeError | json.JSONDecodeError) -> BadRecord:
    """Advice on mending a file is only for one that was a record."""
    if content and not _LIKE_A_RECORD.match(content):
        return BadRecord(N_('This is not a record, which is a JSON file that begins with "{".'))
    if isinstance(error, UnicodeDecodeError):
        return BadRecord(N_("The file is not UTF-8 or UTF-16 text. Save it as UTF-8."))
    template = N_("The file is not valid JSON at line %(line)s, column %(column)s.")
    return BadRecord(template, line=error.lineno, column=error.colno)


def _fold_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    folded: dict[str, Any] = {}
    for key, value in pairs:
        if key.lower() in folded:
            raise BadRecord(N_("%(key)s is given twice."), key=quoted(key))
        folded[key.lower()] = value
    return folded


def _record(given: object) -> Record:
    if not isinstance(given, dict) or _lower(given.get("format")) != FORMAT:
        template = N_('This is not a record: its "format" must be "%(format)s".')
        raise BadRecord(template, format=FORMAT)
    rules = _expect(given.get("rules", {}), dict, "rules")
    hands = _expect(given.get("hands"), list, "hands")
    return Record(
        players=_players(given.get("players", ["North", "South"])),
        rules=parse_rules({key: _lower(value) for key, value in rules.items()}),
        hands=tuple(_hand(number, hand) for number, hand in enumerate(hands, 1)),
        ended=None if given.get("ended") is None else _ending(given["ended"]),
        guests=_guests(given.get("guests")),
        annulled=_annulled(given.get("annulled")),
    )


def _players(given: object) -> tuple[str, str]:
    match given:
        case [str(first), str(second)]:
            return _printable(first), _printable(second)
    raise BadRecord(N_("players must be a list of two names."))


def _guests(given: object) -> tuple[bool, bool]:
    match given:
        case None:
            return False, False
        case [bool(first), bool(second)]:
            return first, second
    raise BadRecord(N_("guests must be a list of two values, each true or false."))


def _annulled(given: object) -> bool:
    if not isinstance(given, bool | None):
        template = N_("%(key)s must be one of: %(choices)s.")
        raise BadRecord(template, key="annulled", choices="true, false")
    return bool(given)


def _printable(name: str) -> str:
    # Control codes would drive a terminal, and a lone surrogate cannot be written out at all.
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", "\ufffd", name)


def _hand(number: int, given: object) -> HandRecord:
    with in_hand(number):
        hand = _expect(given, dict, "hand")
        dealer = _seat(hand.get("dealer"), "dealer")
        deck = parse_deck(_expect(hand.get("deck"), str, "deck"))
        texts = _expect(hand.get("moves"), list, "moves")
        shuffle = None if hand.get("shuffle") is None else _shuffle(hand["shuffle"])
        by_clock = () if hand.get("by_clock") is None else _by_clock(hand["by_clock"], len(texts))
    moves: list[Move] = []
    for index, text in enumerate(texts, 1):
        with at_move(number, index, text):
            moves.append(parse_move(_expect(text, str, "move")))
    return HandRecord(dealer, deck, tuple(moves), shuffle, by_clock)


def _by_clock(given: object, moves: int) -> tuple[int, ...]:
    indexes = _expect(given, list, "by_clock")
    for index in indexes:
        if type(index) is not int or not 0 <= index < moves:
            template = N_("by_clock holds %(index)s, which is no index of a move. The first is 0.")
            raise BadRecord(template, index=quoted(index))
    return tuple(sorted(set(indexes)))


def _shuffle(given: object) -> Shuffle:
    match given:
        case {"secret": str(secret), "entropy": [str(first), str(second)]} if re.match(
            SECRET_PATTERN, secret
        ) and all(re.match(ENTROPY_PATTERN, entropy) for entropy in (first, second)):
            return Shuffle(secret, (first, second))
    raise BadRecord(N_("shuffle needs a secret of 64 hex digits, and two entropies of up to 64."))


def _ending(given: object) -> Ending:
    ended = _expect(given, dict, "ended")
    by, winner = _lower(ended.get("by")), ended.get("winner")
    if by not in get_args(EndedBy):
        template = N_("%(key)s must be one of: %(choices)s.")
        raise BadRecord(template, key="ended.by", choices=", ".join(get_args(EndedBy)))
    return Ending(by, None if winner is None else _seat(winner, "ended.winner"))


def _seat(given: object, key: str) -> int:
    if type(given) is not int or given not in (0, 1):
        raise BadRecord(N_("%(key)s must be one of: %(choices)s."), key=key, choices="0, 1")
    return given


def _expect(given: object, kind: type[T], key: str) -> T:
    if not isinstance(given, kind):
        raise BadRecord(_MUST_BE[kind], key=key)
    return given


def _lower(given: Any) -> Any:
    return given.lower() if isinstance(given, str) else given
