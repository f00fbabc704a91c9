"""Runs the scheduled backups, each in a child process at low priority.

The child only reads. If it held SQLite's write lock at that priority, moves would wait for it.
"""

import asyncio
import logging
import os
import sys
import time
from asyncio.subprocess import PIPE, Process
from contextlib import suppress

import msgspec
from django.conf import settings
from django.db import Error as DatabaseError

from games.models import Club
from games.services.club import backups
from games.services.club import settings as club_settings

from .database import Database

log = logging.getLogger(__name__)

EVERY = 1.0  # seconds. A look at the process's copy of the settings costs no query.
NICENESS = 15


class Backups:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def run_forever(self) -> None:
        settled_at = time.monotonic() + settings.BACKUP_DELAY_SECONDS
        while True:
            await asyncio.sleep(EVERY)
            club = club_settings.last_known()
            if (club.backup_asked_at or time.monotonic() >= settled_at) and backups.is_due(club):
                with suppress(DatabaseError):  # the claim lapses, and the work is taken up again
                    if claimed := await self._database.run(backups.claim):
                        await self._make(claimed)

    async def _make(self, club: Club) -> None:
        try:
            made = await self._outcome(await _start_child(club))
        except OSError as error:
            log.error("The scheduled backup failed, and will be tried again. %s", error)
            await self._database.run(backups.failed, str(error))
        else:
            log.info("Backed up into %s.", made.file)
            await self._database.run(backups.succeeded, made)

    async def _outcome(self, child: Process) -> backups.Made:
        assert child.stdin
        streams = [stream.read() for stream in (child.stdout, child.stderr) if stream]
        ending = asyncio.gather(*streams)  # `communicate` would close its input
        try:
            pause = backups.RENEW_AFTER.total_seconds()
            while not (await asyncio.wait([ending], timeout=pause))[0]:
                with suppress(DatabaseError):
                    await self._database.run(backups.renew)
        finally:
            child.stdin.close()  # which stops it, as this process's death would
        output, errors = ending.result()
        if status := await child.wait():
            lines = errors.decode(errors="replace").strip().splitlines()
            raise ChildProcessError(lines[-1] if lines else f"It ended with status {status}.")
        return msgspec.json.decode(output, type=backups.Made)


async def _start_child(club: Club) -> Process:
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "django", "scheduled_backup", str(settings.BACKUP_DIR)),
        f"--keep={club.backups_kept}",
        f"--good-since={backups.good_since(club).isoformat()}",
        stdin=PIPE,
        stdout=PIPE,
        stderr=PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        process_group=0,  # Ctrl-C is the server's to act on
    )
    with suppress(OSError):  # it has ended already, or the server's own priority is lower still
        os.setpriority(os.PRIO_PROCESS, child.pid, NICENESS)
    return child
