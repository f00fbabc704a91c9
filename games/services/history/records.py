"""A stored match as a record. The hand in play is never in it."""

from collections import defaultdict

from django.db.models import Q

from games import engine, models
from games.services.tables.table import Player, Table


def record_of(table: Table) -> engine.Record:
    # Counted from the snapshot, so a hand that was dealt since cannot slip in.
    match = table.match
    closed = match.hands_dealt if match.is_over else len(match.sheet)
    of_table = Q(match_id=table.id)
    moves: dict[int, list[engine.Move]] = defaultdict(list)
    stored = models.Move.objects.filter(of_table, hand__lte=closed).order_by("version")
    for number, text in stored.values_list("hand", "text"):
        moves[number].append(engine.parse_move(text))
    hands = models.Hand.objects.filter(of_table, number__lte=closed).order_by("number")
    first, second = (player or Player.of(None) for player in table.players)
    return engine.Record(
        players=(first.name or "Anonymous", second.name or "Anonymous"),
        guests=(first.is_guest, second.is_guest),
        rules=match.rules,
        hands=tuple(_hand_record(hand, moves[hand.number]) for hand in hands),
        ended=match.ended,
    )


def _hand_record(hand: models.Hand, moves: list[engine.Move]) -> engine.HandRecord:
    shuffle = engine.Shuffle(hand.secret, tuple(hand.entropy)) if hand.entropy else None
    return engine.HandRecord(hand.dealer, tuple(hand.deck.split()), tuple(moves), shuffle)
