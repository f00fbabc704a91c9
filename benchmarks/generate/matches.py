"""A club's worth of finished matches.

Each is a copy of one of a pool of matches that the engine played, with all its hands and moves.
A club that has more matches is an older one: as many a day, more players, longer histories.
"""

import random
import string
from datetime import datetime, timedelta
from typing import Any

from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from games.accounts.models import User
from games.accounts.names import name_key
from games.models import Hand, Match, Move, Seat
from games.services.club import ledger

from .pool import Pattern, play_pattern

POOL = 40
BATCH = 5000
A_DAY = 100  # matches
A_PLAYER = 20  # matches in all, for each player there is
HEAVY_SHARE = 0.1  # of all matches are the heavy player's
NAMES = ("Anna", "Jānis", "Līga", "Boris", "Ēriks", "Marta", "Олег", "Zane")


def generate(total: int, seed: int = 1) -> User:
    """Gives the heavy player. The same seed gives the same matches."""
    chance = random.Random(seed)
    pool = [play_pattern(chance) for _ in range(min(POOL, total))]
    heavy, *others = _players(max(total // A_PLAYER, 4))
    start = timezone.now() - timedelta(days=total / A_DAY, hours=1)
    _tune()
    copied: dict[int, str] = {}  # by place in the pool, the match that holds its hands and moves
    for first in range(0, total, BATCH):
        matches, seats, copies = [], [], []
        for index in range(first, min(first + BATCH, total)):
            place = index % len(pool)
            pair = chance.sample(others, 2)
            if chance.random() < HEAVY_SHARE:
                pair[chance.randrange(2)] = heavy
            match = _match(pool[place], pair, start + timedelta(days=index / A_DAY), chance)
            matches.append(match)
            seats += pool[place].seats(match, pair)
            copies.append((match.pk, copied.setdefault(place, match.pk), pool[place]))
        _store(matches, seats, copies)
    ledger.enter_missing()
    if connection.vendor == "postgresql":  # as its autovacuum soon would
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")
    connection.close()
    return heavy


def _players(count: int) -> list[User]:
    """One in four is a guest. Nobody has a password."""
    users = []
    for number in range(count):
        name, is_guest = f"{NAMES[number % len(NAMES)]} {number:05}", number % 4 == 3
        username = f"guest-{number}" if is_guest else name
        keys = {"username": username, "username_key": name_key(username)}
        users.append(User(name=name, is_guest=is_guest, password="!", **keys))
    return User.objects.bulk_create(users)


def _match(pattern: Pattern, pair: list[User], at: datetime, chance: random.Random) -> Match:
    rated = chance.random() < 0.5 and not any(user.is_guest for user in pair)
    end = at + timedelta(minutes=20)
    return Match(
        id="".join(chance.choices(string.ascii_lowercase + string.digits, k=14)),
        invite=chance.randbytes(10).hex(),
        rules=pattern.rules,
        spectators=chance.choices(Match.Spectators.values, weights=(8, 1, 1))[0],
        turn_seconds=30 if rated else None,
        rated=rated,
        version=len(pattern.moves),
        revision=len(pattern.moves),
        status=Match.Status.FINISHED,
        winner=pattern.match.winner,
        ended_by=pattern.match.ended.by if pattern.match.ended else Match.EndedBy.SCORE,
        created_at=at,
        changed_at=end,
        finished_at=end,
    )


@transaction.atomic
def _store(matches: list[Match], seats: list[Seat], copies: list[tuple[str, str, Pattern]]) -> None:
    Match.objects.bulk_create(matches, 500)
    Seat.objects.bulk_create(seats, 500)
    for new, old, pattern in copies:
        if new == old:
            Hand.objects.bulk_create(Hand(match_id=new, **hand) for hand in pattern.hands)
            Move.objects.bulk_create(Move(match_id=new, **move) for move in pattern.moves)
    pairs = sorted((new, old) for new, old, _ in copies if new != old)
    _copy(Hand, pairs)
    _copy(Move, pairs)


def _copy(model: type[Model], pairs: list[Any]) -> None:
    """Inside the database: millions of moves would take many minutes to pass through Python."""
    table, quote = model._meta.db_table, connection.ops.quote_name
    fields = (field for field in model._meta.local_fields if field.name not in ("id", "match"))
    columns = ", ".join(quote(field.attname) for field in fields)
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {table} (match_id, {columns})"
            f" SELECT %s, {columns} FROM {table} WHERE match_id = %s",
            pairs,
        )


def _tune() -> None:
    """For this connection alone. Nothing here needs to outlive a power cut."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA synchronous=OFF")
            cursor.execute("PRAGMA cache_size=-500000")
