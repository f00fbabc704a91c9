import json
import os
from argparse import ArgumentParser
from collections.abc import Iterable
from concurrent.futures.process import BrokenProcessPool
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from games.bots import arena
from games.bots.levels import BOTS
from games.engine import PRESETS, BadRules, Record, parse_rules
from games.management import own_bots


class Command(BaseCommand):
    help = "Play two bots against each other on mirrored deals, and print the share that A wins."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        bots = f"FILE.py:NAME for a function of your own, or one of: {', '.join(BOTS)}"
        parser.add_argument("first", metavar="A", help=bots)
        parser.add_argument("second", metavar="B", help="its opponent")
        parser.add_argument("--matches", type=int, default=200, metavar="N", help="default: 200")
        parser.add_argument("--seed", type=int, default=0, metavar="S", help="default: 0")
        parser.add_argument("--rules", choices=PRESETS, default="classic", help="default: classic")
        parser.add_argument(
            "--hands", type=int, metavar="N", help="in each match, in place of the target"
        )
        parser.add_argument(
            "--jobs", type=int, default=os.cpu_count() or 1, help="default: one for each core"
        )
        parser.add_argument("--records", type=Path, metavar="DIR", help="save every match there")

    def handle(self, *args: Any, **options: Any) -> None:
        matches, names = options["matches"], (options["first"], options["second"])
        if matches < 2 or matches % 2:
            raise CommandError("--matches must be even and at least 2: they are played in pairs.")
        if options["jobs"] < 1:
            raise CommandError("--jobs must be at least 1.")
        try:
            rules = parse_rules(PRESETS[options["rules"]].as_dict() | {"hands": options["hands"]})
            for name in names:
                if name not in BOTS:
                    own_bots.load(name)
        except (BadRules, own_bots.NoSuchBot) as error:
            raise CommandError(str(error)) from None
        pairs, folder = matches // 2, options["records"]
        jobs, quiet = min(options["jobs"], pairs), not options["verbosity"]
        played = arena.play_pairs(names, rules, options["seed"], pairs, jobs, own_bots.seat_bot)
        try:
            with tqdm(played, total=pairs, unit=" matches", unit_scale=2, disable=quiet) as bar:
                tallies = _kept(bar, folder)
        except arena.MatchStopped as stop:
            path = _save(stop.record, stop.number, folder or Path())
            raise CommandError(f"{stop.message}\nThe match so far is in {path}") from None
        except BrokenProcessPool:
            raise CommandError("A bot ended the process that it was playing in.") from None
        self.stdout.write(arena.report(names, tallies))


def _kept(played: Iterable[arena.Tally], folder: Path | None) -> list[arena.Tally]:
    """Saves the records as they come, so that a long run holds none and an ended one loses none."""
    tallies: list[arena.Tally] = []
    for tally in played:
        if folder:
            for number, record in enumerate(tally.records, 2 * len(tallies) + 1):
                _save(record, number, folder)
        tallies.append(replace(tally, records=()))
    return tallies


def _save(record: Record, number: int, folder: Path) -> Path:
    """Beside an earlier run's record of that number, never over it."""
    names = (f"match-{number:04}{f'-{run}' if run > 1 else ''}.json" for run in count(1))
    try:
        path = next(folder / name for name in names if not (folder / name).exists())
        folder.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(record.as_dict()) + "\n", encoding="utf-8")
    except OSError as error:
        raise CommandError(
            f"Match {number} cannot be saved in {folder}: {error.strerror}."
        ) from None
    return path
