"""Do pages cost the same in a large archive as in a small one? python -m benchmarks.scale

It generates a database of each size in a temporary folder, and exits with 1 on a miss.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import httpx
import psutil  # type: ignore[import-untyped]

from tests.support.postgres import PostgresServer
from tests.support.site import CHECKOUT, Site

ROUNDS = 21
MOST_SLOWDOWN = 2
MOST_EXTRA_MB = 20  # that an export of the large archive may need, over the small one
EXPORTS = ("export_csv", "export_records")


class Archive:
    """A generated database, and the process that measures pages on it."""

    def __init__(self, size: int, home: Path, database_url: str, cleanup: ExitStack) -> None:
        folder = home.absolute() / str(size)
        folder.mkdir(parents=True, exist_ok=True)
        self.site = Site(folder, env={"DATABASE_URL": database_url, "REDIS_URL": ""})
        command = [sys.executable, "-m", "benchmarks.scale.pages", str(size)]
        self.process = cleanup.enter_context(
            subprocess.Popen(
                command,
                cwd=CHECKOUT,
                env=self.site.env,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
            )
        )
        self.facts = self._read()
        print(f"{size:,} matches, {self.facts['moves']:,} moves:", end=" ")
        print(f"ready in {self.facts['seconds']:.0f} s of CPU", flush=True)

    def _read(self) -> Any:
        assert self.process.stdout
        return json.loads(self.process.stdout.readline() or sys.exit("The measuring stopped."))

    def visit(self, page: str) -> tuple[int, float]:
        """Queries, and seconds."""
        print(page, file=self.process.stdin, flush=True)
        queries, seconds = self._read()
        return queries, seconds

    def export(self, action: str) -> dict[str, float]:
        """Every match, from a newly started server over a real socket."""
        self.site.start()
        try:
            server = psutil.Process(self.site.process.pid)
            cookies = {"sessionid": self.facts["session"], "csrftoken": "x" * 32}
            with httpx.Client(cookies=cookies, trust_env=False, timeout=120) as client:
                return _download(client, f"{self.site.url}/admin/games/match/", action, server)
        finally:
            self.site.stop()


def _download(client: httpx.Client, url: str, action: str, server: Any) -> dict[str, float]:
    client.get(url).raise_for_status()
    form = {"action": action, "select_across": "1", "_selected_action": "all"}
    before = peak = server.memory_info().rss
    cpu, size = sum(server.cpu_times()[:2]), 0
    with client.stream("POST", url, data=form, headers={"X-CSRFToken": "x" * 32}) as answer:
        for chunk in answer.raise_for_status().iter_bytes():
            size += len(chunk)
            peak = max(peak, server.memory_info().rss)
    seconds = sum(server.cpu_times()[:2]) - cpu
    return {"file": size / 1e6, "memory": (peak - before) / 1e6, "seconds": seconds}


def compare_pages(small: Archive, large: Archive) -> bool:
    print("\n| page | queries | ms | ratio |\n|---|---|---|---|")
    all_hold = True
    for page, is_bound in small.facts["pages"].items():
        # Taking turns spreads any other load on the machine over both.
        visits = [(small.visit(page), large.visit(page)) for _ in range(ROUNDS + 2)][2:]
        queries = [max(each[side][0] for each in visits) for side in (0, 1)]
        ms = [1000 * statistics.median(each[side][1] for each in visits) for side in (0, 1)]
        holds = queries[0] == queries[1] and (ms[1] <= MOST_SLOWDOWN * ms[0] or not is_bound)
        all_hold &= holds
        figures = f"{queries[0]}, {queries[1]} | {ms[0]:.1f}, {ms[1]:.1f} | {ms[1] / ms[0]:.2f}"
        print(f"| {page} | {figures}{'' if holds else ' MISS'} |", flush=True)
    return all_hold


def compare_exports(small: Archive, large: Archive) -> bool:
    print("\n| export | file, MB | growth of memory, MB | CPU, s |\n|---|---|---|---|")
    all_hold = True
    for action in EXPORTS:
        few, many = small.export(action), large.export(action)
        holds = many["memory"] <= few["memory"] + MOST_EXTRA_MB
        all_hold &= holds
        figures = " | ".join(f"{few[key]:.1f}, {many[key]:.1f}" for key in few)
        print(f"| {action} | {figures}{'' if holds else ' MISS'} |", flush=True)
    return all_hold


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs=2, default=(10_000, 100_000))
    parser.add_argument("--postgresql", action="store_true", help="time is then by the clock")
    parser.add_argument("--no-exports", action="store_true")
    parser.add_argument("--keep", metavar="FOLDER", help="keep the SQLite files, and reuse them")
    options = parser.parse_args()
    began = time.monotonic()
    with ExitStack() as cleanup:
        home = Path(options.keep or cleanup.enter_context(tempfile.TemporaryDirectory()))
        postgres = cleanup.enter_context(PostgresServer()) if options.postgresql else None
        small, large = (
            Archive(size, home, postgres.new_database() if postgres else "", cleanup)
            for size in options.sizes
        )
        holds = compare_pages(small, large)
        holds &= options.no_exports or compare_exports(small, large)
    print(f"\n{time.monotonic() - began:.0f} s in all, on {os.cpu_count()} cores")
    sys.exit(0 if holds else 1)


if __name__ == "__main__":
    main()
