"""A stored match as a record. The hand in play is never in it."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from django.db.models import Q

from games import engine, models
from games.services.tables.table import Player, Table

_EVERY_CARD = sorted(engine.DECK)
_parse_move = lru_cache(maxsize=1024)(engine.parse_move)  # nearly all are one of 55


def record_of(table: Table) -> engine.Record:
    # Counted from the snapshot, so a hand that was dealt since cannot slip in.
    match = table.match
    closed = match.hands_dealt if match.is_over else len(match.sheet)
    of_table = Q(match_id=table.id)
    moves: dict[int, list[str]] = defaultdict(list)
    stored = models.Move.objects.filter(of_table, hand__lte=closed).order_by("version")
    for number, text in stored.values_list("hand", "text"):
        moves[number].append(text)
    hands = models.Hand.objects.filter(of_table, number__lte=closed).order_by("number")
    played = ((hand, moves[hand.number]) for hand in hands)
    return record_from_rows(table.players, match.rules, played, match.ended)


def record_from_rows(
    players: tuple[Player | None, Player | None],
    rules: engine.Rules,
    hands: Iterable[tuple[models.Hand, Iterable[str]]],
    ended: engine.Ending | None,
) -> engine.Record:
    """Each hand comes with its moves. Raises `GinError` if what is stored is not even notation."""
    first, second = (player or Player.of(None) for player in players)
    return engine.Record(
        players=(first.name or "Anonymous", second.name or "Anonymous"),
        guests=(first.is_guest, second.is_guest),
        rules=rules,
        hands=tuple(_hand_record(hand, moves) for hand, moves in hands),
        ended=ended,
    )


def _hand_record(hand: models.Hand, moves: Iterable[str]) -> engine.HandRecord:
    shuffle = engine.Shuffle(hand.secret, tuple(hand.entropy)) if hand.entropy else None
    return engine.HandRecord(hand.dealer, _deck(hand.deck), tuple(map(_parse_move, moves)), shuffle)


def _deck(text: str) -> engine.Deck:
    """Parsing card by card is slow, so it is only for saying what is wrong with a damaged deck."""
    cards = text.split()
    return tuple(cards) if sorted(cards) == _EVERY_CARD else engine.parse_deck(text)
