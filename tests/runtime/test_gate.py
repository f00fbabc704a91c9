"""The order at a gate, and what it does with those who leave or are too many."""

import asyncio

import pytest

from games.refusals import Overloaded
from games.runtime.gate import ALWAYS_ROOM_FOR, Gate, HungUp


class Crowd:
    """Each visitor stays inside until `let_one_finish`."""

    def __init__(self, gate):
        self.gate, self.entered, self.tasks, self.hang_ups = gate, [], {}, {}
        self._done = asyncio.Semaphore(0)

    async def come(self, name, priority=0):
        async def visit():
            async with self.gate.turn(self.hang_ups[name].wait, priority):
                self.entered.append(name)
                await self._done.acquire()

        self.hang_ups[name] = asyncio.Event()
        self.tasks[name] = asyncio.create_task(visit())
        await settle()

    async def let_finish(self, count):
        for _ in range(count):
            self._done.release()
            await settle()


async def settle():
    for _ in range(10):
        await asyncio.sleep(0)


async def test_a_few_work_at_a_time_and_players_go_before_spectators():
    crowd = Crowd(Gate(at_once=2, longest_wait=60))
    for name in "fan 1", "fan 2", "fan 3", "north", "fan 4", "south":
        await crowd.come(name, priority=name.startswith("fan"))
    assert crowd.entered == ["fan 1", "fan 2"]
    await crowd.let_finish(6)
    assert crowd.entered[2:] == ["north", "south", "fan 3", "fan 4"]


async def test_whoever_has_left_takes_no_turn_and_keeps_no_place():
    crowd = Crowd(Gate(at_once=1, longest_wait=60))
    for name in "first", "hangs up", "cancelled", "stays":
        await crowd.come(name)
    crowd.hang_ups["hangs up"].set()
    crowd.tasks["cancelled"].cancel()
    await settle()
    crowd.hang_ups["first"].set()  # work that has begun is finished
    await crowd.let_finish(2)
    await crowd.come("later")
    await crowd.let_finish(1)
    assert crowd.entered == ["first", "stays", "later"]
    assert crowd.tasks["first"].exception() is None
    assert isinstance(crowd.tasks["hangs up"].exception(), HungUp)


async def test_once_the_oldest_may_be_about_to_give_up_the_newest_goes_first():
    crowd = Crowd(Gate(at_once=1, longest_wait=60, newest_first_after=-1))
    for name in "abc":
        await crowd.come(name)
    await crowd.let_finish(3)
    assert crowd.entered == ["a", "c", "b"]


async def test_a_wait_that_would_be_too_long_is_refused_but_not_for_those_who_go_first():
    crowd = Crowd(Gate(at_once=1, longest_wait=5, usual_time=1))
    for number in range(ALWAYS_ROOM_FOR + 2):
        await crowd.come(number, priority=1)
    with pytest.raises(Overloaded):
        crowd.tasks[ALWAYS_ROOM_FOR + 1].result()
    await crowd.come("player")
    await crowd.let_finish(ALWAYS_ROOM_FOR + 2)
    assert crowd.entered == [0, "player", *range(1, ALWAYS_ROOM_FOR + 1)]
