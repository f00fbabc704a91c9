"""Enters finished matches in their players' standings, and takes them out again.

One lock guards the whole ledger, so entries are numbered in the order in which they were rated.
Whoever needs matches locked as well locks those first: then nobody can wait in a circle.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from django.db import connection, transaction
from django.db.models import Exists, F, Model, OuterRef, Sum
from django.dispatch import receiver

from games.accounts.models import User
from games.models import Entry, Hand, Match, Seat, Standing
from games.services import locks
from games.services.tables.storing import match_finished
from games.services.tables.table import Table

from .ratings import OPPONENTS_FOR_A_PLACE, PROVISIONAL_MATCHES, Skill, after_match, shown

BATCH = 500
TALLIES = ("wins", "losses", "hands", "gins", "undercuts", "points")
RATING = ("mu", "sigma", "rated_matches", "provisional")
ENTRY_RATING = ("mu", "sigma", "rating_change")


@receiver(match_finished)
def enter_match(table: Table, **_signal: Any) -> None:
    if table.in_tournament and table.match.hand is None:
        return  # a walkover counts only in its tournament
    locks.hold(locks.LEDGER)
    _enter([table.id])


@transaction.atomic
def enter_missing() -> None:
    """For finished matches that were written straight into the database."""
    locks.hold(locks.LEDGER)
    entered = Exists(Entry.objects.filter(match=OuterRef("pk")))
    missing = Match.objects.filter(~entered, finished_at__isnull=False).order_by("finished_at")
    ids = list(missing.values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH):
        _enter(ids[start : start + BATCH])


@transaction.atomic
def annul(match_ids: Iterable[str]) -> list[str]:
    """Make finished matches count for nothing. Gives the ids of those that counted until now."""
    counting = Match.objects.filter(pk__in=match_ids, finished_at__isnull=False, annulled=False)
    ids = list(counting.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True))
    Match.objects.filter(pk__in=ids).update(annulled=True, revision=F("revision") + 1)
    locks.hold(locks.LEDGER)
    entries = Entry.objects.filter(match__in=ids)
    players = set(entries.values_list("standing", flat=True))
    rated = set(entries.filter(mu__isnull=False).values_list("standing", flat=True))
    entries.update(**dict.fromkeys(TALLIES, 0), **dict.fromkeys(ENTRY_RATING))
    _recount(players)
    if rated:
        _rate_again(rated)
    return ids


@transaction.atomic
def recompute() -> None:
    """Work out every total and rating afresh from the entries."""
    locks.hold(locks.LEDGER)
    everyone = set(Standing.objects.values_list("pk", flat=True))
    _recount(everyone)
    _rate_again(everyone)


def hand_over(guest: User, account: User) -> None:
    """Inside the merge's transaction. A match between the two stays the guest's, like its seat."""
    locks.hold(locks.LEDGER)
    old = Standing.objects.filter(user=guest).first()
    if old is None:
        return
    new = _standings([account.pk])[account.pk]
    Entry.objects.filter(standing=old).exclude(opponent=new).update(standing=new)
    Entry.objects.filter(opponent=old).exclude(standing=new).update(opponent=new)
    _recount([old.pk, new.pk])


def _enter(match_ids: Sequence[str]) -> None:
    seats: dict[str, list[Seat]] = defaultdict(list)
    taken = Seat.objects.filter(match__in=match_ids, user__isnull=False)
    for seat in taken.select_related("match", "user").order_by("number"):
        seats[seat.match_id].append(seat)
    hands: dict[str, list[Hand]] = defaultdict(list)
    for hand in Hand.objects.filter(match__in=match_ids).exclude(outcome=""):
        hands[hand.match_id].append(hand)
    standings = _standings({seat.user_id for pair in seats.values() for seat in pair})

    entries = []
    for match_id in match_ids:
        pair = [_entry(seat, hands[match_id], standings[seat.user_id]) for seat in seats[match_id]]
        if len(pair) == 2:
            pair[0].opponent, pair[1].opponent = pair[1].standing, pair[0].standing
            if _is_rated(seats[match_id]):
                _rate(*sorted(pair, key=lambda entry: entry.losses))
        entries += pair
    Entry.objects.bulk_create(entries)
    _save(list(standings.values()), TALLIES + RATING)
    rated = {entry.standing for entry in entries if entry.mu is not None}
    _count_opponents(each.pk for each in rated if each.opponents < OPPONENTS_FOR_A_PLACE)


def _standings(user_ids: Collection[int | None]) -> dict[int | None, Standing]:
    found = {each.user_id: each for each in Standing.objects.filter(user__in=user_ids)}
    new = [Standing(user_id=user_id) for user_id in user_ids if user_id not in found]
    return found | {each.user_id: each for each in Standing.objects.bulk_create(new)}


def _entry(seat: Seat, hands: list[Hand], standing: Standing) -> Entry:
    """The seat's entry, which is also added to `standing`."""
    match = seat.match
    public = match.spectators == Match.Spectators.ANYONE
    entry = Entry(match=match, seat=seat.number, standing=standing, public=public)
    if match.annulled:
        return entry
    won = [hand for hand in hands if hand.winner == seat.number]
    outcomes = Counter(hand.outcome for hand in won)
    if not match.is_one_hand:
        entry.wins = int(match.winner == seat.number)
        entry.losses = int(match.winner == 1 - seat.number)
    entry.hands = len(hands)
    entry.gins = outcomes[Hand.Outcome.GIN] + outcomes[Hand.Outcome.BIG_GIN]
    entry.undercuts = outcomes[Hand.Outcome.UNDERCUT]
    entry.points = sum(hand.points for hand in won)
    for name in TALLIES:
        setattr(standing, name, getattr(standing, name) + getattr(entry, name))
    return entry


def _is_rated(seats: list[Seat]) -> bool:
    match = seats[0].match
    accounts = all(seat.user and not seat.user.is_guest for seat in seats)
    has_result = match.winner is not None or match.is_draw
    return match.rated and accounts and has_result and not (match.annulled or match.rating_capped)


def _rate(winner: Entry, loser: Entry) -> None:
    """A rated match that neither lost is a draw."""
    before = [Skill.of(entry.standing.mu, entry.standing.sigma) for entry in (winner, loser)]
    after = after_match(before[0], before[1], is_draw=not loser.losses)
    for entry, old, new in zip((winner, loser), before, after, strict=True):
        entry.mu, entry.sigma = new
        entry.rating_change = shown(new.mu) - shown(old.mu)
        _advance(entry.standing, *new)


def _advance(standing: Standing, mu: float | None, sigma: float | None) -> None:
    standing.mu, standing.sigma = mu, sigma
    standing.rated_matches += 1
    standing.provisional = standing.rated_matches < PROVISIONAL_MATCHES


def _rate_again(doubted: set[int]) -> None:
    """Go through the rated matches in order. A rating that changes puts later ones in doubt."""
    standings = {pk: Standing(pk=pk) for pk in doubted}
    columns = ("pk", "standing", "losses", "mu", "sigma")
    rated = Entry.objects.filter(mu__isnull=False).order_by("pk").values_list("match", *columns)
    first_seats: dict[str, Any] = {}
    changed = []
    for match_id, *row in rated.iterator():
        if match_id not in first_seats:
            first_seats[match_id] = row
            continue
        rows = sorted((first_seats.pop(match_id), row), key=lambda each: each[2])
        players = [standings.get(each[1]) or Standing(pk=each[1]) for each in rows]
        standings.update({player.pk: player for player in players})
        if doubted.isdisjoint(player.pk for player in players):
            for player, each in zip(players, rows, strict=True):
                _advance(player, *each[3:])
            continue
        pair = [Entry(pk=each[0], standing=standings[each[1]], losses=each[2]) for each in rows]
        _rate(*pair)
        if any([entry.mu, entry.sigma] != each[3:] for entry, each in zip(pair, rows, strict=True)):
            doubted.update(player.pk for player in players)
            changed += pair
    _save(changed, ENTRY_RATING)
    _save([standings[pk] for pk in doubted], RATING)


def _recount(standing_ids: Iterable[int]) -> None:
    sums = {name: Sum(name, default=0) for name in TALLIES}
    for pk in standing_ids:
        Standing.objects.filter(pk=pk).update(**Entry.objects.filter(standing=pk).aggregate(**sums))
        _count_opponents([pk])


def _count_opponents(standing_ids: Iterable[int]) -> None:
    for pk in standing_ids:
        met = Entry.objects.filter(standing=pk, mu__isnull=False).values("opponent").distinct()
        Standing.objects.filter(pk=pk).update(opponents=met[:OPPONENTS_FOR_A_PLACE].count())


def _save(rows: Sequence[Model], columns: Sequence[str]) -> None:
    """`bulk_update` takes many times as long, and every match that ends meanwhile would wait."""
    if not rows:
        return
    assignments = ", ".join(f"{column} = %s" for column in columns)
    with connection.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {rows[0]._meta.db_table} SET {assignments} WHERE id = %s",
            [[getattr(row, column) for column in (*columns, "pk")] for row in rows],
        )
