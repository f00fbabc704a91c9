"""A stored match as a record. The hand in play is never in it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from django.db.models import Q

from games import engine, models
from games.services.tables.table import Player, Table

StoredMove = tuple[str, bool]  # its text, and whether the clock made it

_EVERY_CARD = sorted(engine.DECK)
_parse_move = lru_cache(maxsize=1024)(engine.parse_move)  # nearly all are one of 55


def closed_hands(table: Table) -> int:
    """Counted from the snapshot, so a hand that was dealt since cannot slip in."""
    return table.match.hands_dealt if table.match.is_over else len(table.match.sheet)


def record_of(table: Table) -> engine.Record:
    match, closed = table.match, closed_hands(table)
    of_table = Q(match_id=table.id)
    moves: dict[int, list[StoredMove]] = defaultdict(list)
    stored = models.Move.objects.filter(of_table, hand__lte=closed).order_by("version")
    for number, text, by_clock in stored.values_list("hand", "text", "by_clock"):
        moves[number].append((text, by_clock))
    hands = models.Hand.objects.filter(of_table, number__lte=closed).order_by("number")
    played = ((hand, moves[hand.number]) for hand in hands)
    return record_from_rows(table.players, match.rules, played, match.ended, table.annulled)


def record_from_rows(
    players: tuple[Player | None, Player | None],
    rules: engine.Rules,
    hands: Iterable[tuple[models.Hand, Sequence[StoredMove]]],
    ended: engine.Ending | None,
    annulled: bool,
) -> engine.Record:
    """Each hand comes with its moves. Raises `GinError` if what is stored is not even notation."""
    first, second = players
    return engine.Record(
        players=(_name(first), _name(second)),
        guests=(bool(first and first.is_guest), bool(second and second.is_guest)),
        rules=rules,
        hands=tuple(_hand_record(hand, moves) for hand, moves in hands),
        ended=ended,
        annulled=annulled,
    )


def _name(player: Player | None) -> str:
    """Empty for a seat that was never filled. A deleted account did sit there."""
    return (player.name or "Anonymous") if player else ""


def _hand_record(hand: models.Hand, moves: Sequence[StoredMove]) -> engine.HandRecord:
    return engine.HandRecord(
        dealer=hand.dealer,
        deck=_deck(hand.deck),
        moves=tuple(_parse_move(text) for text, _ in moves),
        shuffle=engine.Shuffle(hand.secret, tuple(hand.entropy)) if hand.entropy else None,
        by_clock=tuple(index for index, (_, by_clock) in enumerate(moves) if by_clock),
    )


def _deck(text: str) -> engine.Deck:
    """Parsing card by card is slow, so it is only for saying what is wrong with a damaged deck."""
    cards = text.split()
    return tuple(cards) if sorted(cards) == _EVERY_CARD else engine.parse_deck(text)
