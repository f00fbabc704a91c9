"""The loop that makes reviews, and puzzles when none waits. It has a process of its own."""

import asyncio
import logging
import secrets
import time
from contextlib import suppress

from django.db import Error as DatabaseError

from games import engine
from games.review import HandReview, find_puzzle, review_hand, solve_position
from games.services.coach import supply
from games.services.history import reviews

from .database import Database
from .search_process import SearchProcess

log = logging.getLogger(__name__)

# In seconds.
EVERY = 1.0
RENEW_EVERY = reviews.LEASE.total_seconds() / 3
HAND_PATIENCE = 300.0  # the lowest priority gets little of a busy machine
PUZZLES_EVERY = 5.0
IDLE = 300.0  # after which the process gives its memory back


class Reviewer:
    def __init__(self, database: Database, reading: Database) -> None:
        self._database = database
        self._reading = reading
        self._process = SearchProcess(niceness=19)
        self._woken = asyncio.Event()
        self._needed_at = self._puzzles_due_at = time.monotonic()

    def get_ready(self) -> None:
        """Somebody plays the computer, and will not want to wait for a hand's review."""
        self._needed_at = time.monotonic()
        self._process.start()
        self._woken.set()

    async def run_forever(self) -> None:
        try:
            while True:
                self._woken.clear()
                # After an outage the claim lapses, and the review goes on from its last hand.
                with suppress(DatabaseError):
                    await self._work()
                if self._process.is_ready and time.monotonic() - self._needed_at > IDLE:
                    await asyncio.to_thread(self._process.stop)
                with suppress(TimeoutError):
                    async with asyncio.timeout(EVERY):
                        await self._woken.wait()
        finally:
            self._process.stop()

    async def _work(self) -> None:
        while claim := await self._database.run(reviews.claim_next):
            await self._see_through(claim)
            self._needed_at = self._puzzles_due_at = time.monotonic()
        if time.monotonic() < self._puzzles_due_at:
            return
        if await self._work_on_a_puzzle():
            self._needed_at = time.monotonic()
        else:
            self._puzzles_due_at = time.monotonic() + PUZZLES_EVERY

    async def _work_on_a_puzzle(self) -> bool:
        """Only one, as a review may be asked for meanwhile. False if none is wanted."""
        mistake = await self._reading.run(supply.mistake_to_solve)
        theme = None if mistake else await self._database.run(supply.theme_in_demand)
        if mistake or theme:
            await self._process.start()
        if mistake and self._process.is_ready:
            key, *place = mistake
            solution = await self._process.insist(HAND_PATIENCE, solve_position, *place)
            await self._database.run(supply.settle, key, solution)
        elif theme and self._process.is_ready:
            seed = secrets.token_hex(16)
            if puzzle := await self._process.run(HAND_PATIENCE, find_puzzle, theme, seed):
                await self._database.run(supply.add, seed, puzzle)
        return bool(mistake or theme)

    async def _see_through(self, claim: reviews.Claim) -> None:
        renewing = asyncio.create_task(self._keep_renewing(claim))
        try:
            record, numbers = await self._reading.run(reviews.work_left, claim)
            for number in numbers:
                hand = await self._review(record, number)
                await self._database.run(supply.collect_mistakes, claim.table_id, record, hand)
                if not await self._database.run(reviews.store, claim, hand):
                    return
            await self._database.run(reviews.close, claim)
        except DatabaseError:
            raise
        except Exception as error:
            log.warning("The review of match %s failed: %r", claim.table_id, error)
            await self._database.run(reviews.close, claim, failed=True)
        finally:
            renewing.cancel()

    async def _review(self, record: engine.Record, number: int) -> HandReview:
        hand = await self._process.insist(HAND_PATIENCE, review_hand, record, number)
        if hand is None:
            await asyncio.to_thread(self._process.stop)  # it may still be at it
            raise RuntimeError(f"no answer for hand {number}")
        return hand

    async def _keep_renewing(self, claim: reviews.Claim) -> None:
        while True:
            await asyncio.sleep(RENEW_EVERY)
            with suppress(DatabaseError):
                await self._database.run(reviews.renew, claim)
