"""Plays seeded matches into a site's database, until one is worth a picture."""

import json
import random
from unittest import mock

from django.db import transaction

from games import bots, engine
from games.accounts import device_links
from games.accounts.models import User
from games.accounts.services import create_guest
from games.services.playing import computer, play, seating
from games.services.tables.changes import change
from games.services.tables.options import TableOptions
from games.services.tables.table import Table

MOST_MATCHES = 40
MOST_HANDS = 4  # A longer score sheet scrolls.


def is_photogenic(match: engine.Match) -> bool:
    """Both have scored, and Anna has melded a court card and may knock, short of gin."""
    hand = engine.view(match, 0)
    return bool(
        hand
        and all(match.scores)
        and hand.knocks
        and len(hand.melds) >= 2
        and any(card[0] in "JQK" for meld in hand.melds for card in meld)
        and min(hand.discards.values()) > 0
    )


def play_until_photogenic(table: Table, rng: random.Random) -> bool:
    def moved(table: Table) -> Table:
        return play.played(table, bots.choose("medium", computer.to_move(table), rng))

    while table.status != "finished" and len(table.match.sheet) < MOST_HANDS:
        for user_id in filter(None, table.user_ids):
            table = play.say_ready(table.id, user_id)
        while table.status == "playing":
            if is_photogenic(table.match):
                return True
            table = change(table.id, moved)
    return False


def prepare(opponent: str) -> None:
    """Prints the table's id, and a code that signs Anna in. With no name she plays the computer."""
    anna = create_guest("Anna")
    options = TableOptions(turn_seconds=45) if opponent else TableOptions(bot="medium")
    rng = random.Random(opponent)
    seeded = mock.patch.multiple(
        "secrets", token_hex=lambda size: rng.randbytes(size).hex(), randbelow=rng.randrange
    )
    for _ in range(MOST_MATCHES):
        # The server sees only the match that is kept, and so never moves for the computer.
        with seeded, transaction.atomic():
            table = seating.create_table(anna, options)
            if opponent:
                table = seating.join_table(table.id, User.objects.get(name=opponent), table.invite)
            if play_until_photogenic(table, rng):
                break
            transaction.set_rollback(True)
    else:
        raise SystemExit(f"{MOST_MATCHES} matches brought no good picture.")
    print(json.dumps({"id": table.id, "code": device_links.make_code(anna)}))
