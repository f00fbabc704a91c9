"""The loop that works through the queue of reviews, in a process apart from the computer's."""

import asyncio
import logging
import time
from contextlib import suppress

from django.db import Error as DatabaseError

from games import engine
from games.review import HandReview, review_hand
from games.services.history import reviews

from .database import Database
from .search_process import SearchProcess

log = logging.getLogger(__name__)

# In seconds.
EVERY = 1.0
RENEW_EVERY = reviews.LEASE.total_seconds() / 3
HAND_PATIENCE = 300.0  # the lowest priority gets little of a busy machine
IDLE = 120.0  # after which the process gives its memory back


class Reviewer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._process = SearchProcess(niceness=19)

    async def run_forever(self) -> None:
        worked_at = time.monotonic()
        try:
            while True:
                # After an outage the claim lapses, and the review goes on from its last hand.
                with suppress(DatabaseError):
                    while claim := await self._database.run(reviews.claim_next):
                        await self._see_through(claim)
                        worked_at = time.monotonic()
                if self._process.is_ready and time.monotonic() - worked_at > IDLE:
                    await asyncio.to_thread(self._process.stop)
                await asyncio.sleep(EVERY)
        finally:
            self._process.stop()

    async def _see_through(self, claim: reviews.Claim) -> None:
        renewing = asyncio.create_task(self._keep_renewing(claim))
        try:
            record, numbers = await self._database.run(reviews.work_left, claim)
            for number in numbers:
                if not await self._database.run(
                    reviews.store, claim, await self._review(record, number)
                ):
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
        await self._process.start()  # compiling is not charged to the hand
        if not self._process.is_ready:
            raise RuntimeError("the search did not start")
        hand = await self._process.run(HAND_PATIENCE, review_hand, record, number)
        if hand is None:
            await asyncio.to_thread(self._process.stop)  # it may still be at it
            raise RuntimeError(f"no answer for hand {number}")
        return hand

    async def _keep_renewing(self, claim: reviews.Claim) -> None:
        while True:
            await asyncio.sleep(RENEW_EVERY)
            with suppress(DatabaseError):
                await self._database.run(reviews.renew, claim)
