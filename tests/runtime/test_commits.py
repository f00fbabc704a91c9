"""Moves that share one commit."""

import asyncio
from datetime import timedelta

import pytest
from django.db import IntegrityError, OperationalError, connection, connections, transaction
from django.utils import timezone

from games import models
from games.runtime.computer_player import ComputerPlayer
from games.runtime.database import MOST_TOGETHER, Database, MoveQueue
from games.runtime.pairer import Pairer
from games.runtime.timekeeper import Timekeeper
from games.services.playing import play
from games.services.tables import downtime, loading
from games.services.tables.news import outbox
from tests.support.tables import dealt, seated

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def tables():
    return [dealt(seated()) for _ in range(3)]


@pytest.fixture
def heard(monkeypatch, tables):
    """For each piece of news: its table, and how many moves were committed by then."""
    heard = []

    def courier(news):
        assert not connection.in_atomic_block
        heard.append((news.id, models.Move.objects.count()))

    monkeypatch.setattr(outbox, "put", courier)
    return heard


@pytest.fixture
async def database():
    database = Database(threads=1)
    yield database
    await database.run(connections.close_all)


@pytest.fixture
def commits(database):
    return MoveQueue(database, shares_commits=True)  # so that PostgreSQL runs these tests too


@pytest.fixture
def timekeeper(database, commits):
    return Timekeeper(database, commits, ComputerPlayer(database), Pairer(database))


def move(table, text="pass"):
    return play.make_move, table.id, table.user_ids[table.match.turn], table.version, text


async def together(commits, *calls):
    return await asyncio.gather(*(commits.run(*call) for call in calls), return_exceptions=True)


async def test_none_is_announced_until_all_are_committed(commits, tables, heard):
    after = await together(commits, *map(move, tables))
    assert [table.version for table in after] == [table.version + 1 for table in tables]
    assert heard == [(table.id, 3) for table in tables]


async def test_a_refusal_and_a_fault_are_their_callers_alone(commits, tables, heard):
    first, second, third = tables
    calls = move(first), move(second, "stock"), (divmod, 1, 0), move(first), move(third)
    played, illegal, fault, resent, last = await together(commits, *calls)
    assert (illegal.code, type(fault), resent.code) == ("illegal_move", ZeroDivisionError, "stale")
    assert heard == [(played.id, 2), (last.id, 2)]


async def test_a_damaged_table_fails_alone(database, commits, tables, heard):
    damaged, sound, _ = tables
    in_the_way = {"match_id": damaged.id, "version": damaged.version + 1, "hand": 1, "seat": 0}
    await database.run(models.Move.objects.create, **in_the_way)
    error, after = await together(commits, move(damaged), move(sound))
    assert isinstance(error, IntegrityError)
    assert await database.run(loading.load_table, damaged.id) == damaged
    assert heard == [(after.id, 2)]


def lose_the_database():
    raise OperationalError


def spoil_the_transaction():
    transaction.set_rollback(True)


@pytest.mark.parametrize("fail", [lose_the_database, spoil_the_transaction])
async def test_a_failed_commit_is_nobodys_move_and_can_be_retried(
    database, commits, tables, heard, fail
):
    outcomes = await together(commits, move(tables[0]), move(tables[1]), (fail,))
    assert {type(outcome) for outcome in outcomes} == {OperationalError}
    assert heard == []
    assert await database.run(loading.load_table, tables[0].id) == tables[0]
    assert (await commits.run(*move(tables[0]))).version == tables[0].version + 1
    assert heard == [(tables[0].id, 1)]


async def test_a_fault_in_one_tables_news_does_not_silence_the_rest(commits, tables, monkeypatch):
    heard = []

    def courier(news):
        if news.id == tables[0].id:
            raise ValueError
        heard.append(news.id)

    monkeypatch.setattr(outbox, "put", courier)
    after = await together(commits, *map(move, tables))
    assert [table.match.hand.log[-1].kind for table in after] == ["pass"] * 3
    assert heard == [table.id for table in tables[1:]]


async def test_a_move_that_came_in_time_is_not_timed_out_while_it_waits(
    database, commits, timekeeper
):
    table = await database.run(lambda: dealt(seated(turn_seconds=45)))
    await database.run(models.Match.objects.filter(pk=table.id).update, due_at=timezone.now())
    loading.forget(table.id)
    crowd = [(divmod, 1, 1)] * (4 * MOST_TOGETHER)
    await asyncio.gather(together(commits, *crowd, move(table)), timekeeper.fire_due())
    played = await database.run(list, models.Move.objects.values_list("text", "by_clock"))
    assert played == [("pass", False)]


async def test_the_wait_for_a_long_queue_is_not_downtime(
    database, commits, timekeeper, monkeypatch
):
    now = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[0])
    monkeypatch.setattr(downtime, "shared_now", timezone.now)

    def take_time():
        now[0] += timedelta(seconds=0.1) / MOST_TOGETHER

    due, other = [await database.run(lambda: dealt(seated(turn_seconds=45))) for _ in range(2)]
    await database.run(models.Match.objects.filter(pk=due.id).update, due_at=now[0])
    crowd = [(take_time,)] * (40 * MOST_TOGETHER)
    await asyncio.gather(together(commits, *crowd), timekeeper.fire_due())
    await database.run(downtime.keep_pulse)
    assert await database.run(loading.load_table, other.id) == other
