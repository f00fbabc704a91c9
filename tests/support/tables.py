"""Tables made and played through the services, in this process."""

import threading
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest
from django.db import connection

from games.accounts.services import create_guest
from games.engine import Rules
from games.refusals import Refusal
from games.services.playing import play, seating
from games.services.tables.options import TableOptions
from games.services.tables.states import state_for
from tests.support.player import sensible_move


def seated(users=None, target=100, **options):
    host, friend = users or (create_guest("North"), create_guest("South"))
    options.setdefault("rules", Rules(target=target))
    table = seating.create_table(host, TableOptions(**options))
    return seating.join_table(table.id, friend, table.invite)


def dealt(table):
    for user_id in table.user_ids:
        table = play.say_ready(table.id, user_id)
    return table


def moved(table, move=None):
    seat = table.match.turn
    move = move or sensible_move(msgspec.to_builtins(state_for(table, seat)))
    return play.make_move(table.id, table.user_ids[seat], table.version, move)


def turn_played(table):
    """Take the upcard and discard. A sensible move would knock in one deal of 300."""
    table = moved(table, "upcard")
    return moved(table, f"discard {min(table.match.hand.discards())}")


def hand_played(table):
    table = dealt(table)
    while table.status == "playing":
        table = moved(table)
    return table


def match_played(table):
    while table.status != "finished":
        table = hand_played(table)
    return table


def refused(call, *args, **options):
    with pytest.raises(Refusal) as refusal:
        call(*args, **options)
    return refusal.value.code


def race(*calls):
    """Run the calls at once, and give each one's refusal code, or None."""
    start = threading.Barrier(len(calls))

    def run(call):
        start.wait()
        try:
            call()
        except Refusal as refusal:
            return refusal.code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))
