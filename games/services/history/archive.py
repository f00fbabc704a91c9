"""Stored matches in bulk. Unlike a table, one can be read though it is damaged."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db.models import Prefetch, Q, QuerySet

from games import engine, models
from games.services.tables.loading import stored_ending
from games.services.tables.table import Player

from .records import StoredMove, record_from_rows

BATCH = 100
# What loading a damaged table raises. Its deck is dealt unchecked, so a card may be missing.
DAMAGE = (engine.GinError, LookupError)


@dataclass(frozen=True, slots=True, repr=False)
class ArchivedMatch:
    """It holds no hand in play, and no secret of a hand to come."""

    row: models.Match
    hands: list[models.Hand]
    moves: dict[int, list[StoredMove]]  # by hand

    def record(self) -> engine.Record:
        """Raises `GinError` if what is stored is not even notation."""
        row = self.row
        hands = ((hand, self.moves[hand.number]) for hand in self.hands)
        return record_from_rows(
            players_of(row), engine.parse_rules(row.rules), hands, stored_ending(row), row.annulled
        )


def with_seats(matches: QuerySet[models.Match]) -> QuerySet[models.Match]:
    seats = models.Seat.objects.select_related("user").order_by("number")
    return matches.prefetch_related(None).prefetch_related(Prefetch("seats", seats))


def players_of(row: models.Match) -> tuple[Player | None, Player | None]:
    players = {seat.number: Player.at(seat) for seat in row.seats.all()}
    return players.get(0), players.get(1)


def labels_of(row: models.Match) -> list[str]:
    return [player.label if player else "" for player in players_of(row)]


def in_batches(matches: QuerySet[models.Match]) -> Iterator[list[models.Match]]:
    """Oldest first. No cursor stays open between batches, so a slow reader holds nothing up."""
    rest = matches = with_seats(matches).order_by("created_at", "pk")
    while rows := list(rest[:BATCH]):
        yield rows
        last = rows[-1]
        later = Q(created_at__gt=last.created_at) | Q(pk__gt=last.pk)
        rest = matches.filter(later, created_at__gte=last.created_at)


def archived(rows: Sequence[models.Match]) -> list[ArchivedMatch]:
    """In two queries. A match counts as over only if its row, which was read first, says so."""
    matches = {row.pk: ArchivedMatch(row, [], defaultdict(list)) for row in rows}
    dealt = models.Hand.objects.filter(match__in=matches).exclude(deck="")
    for hand in dealt.order_by("match", "number"):
        match = matches[hand.match_id]
        if hand.outcome or match.row.status == models.Match.Status.FINISHED:
            match.hands.append(hand)
    moves = models.Move.objects.filter(match__in=matches).order_by("match", "version")
    for table_id, number, text, by_clock in moves.values_list("match", "hand", "text", "by_clock"):
        match = matches[table_id]
        if match.hands and number <= match.hands[-1].number:
            match.moves[number].append((text, by_clock))
    return list(matches.values())
