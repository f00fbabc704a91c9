import os
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from games.bots import arena
from games.bots.levels import BOTS
from games.engine import PRESETS, BadRules, parse_rules


class Command(BaseCommand):
    help = "Play two bots against each other on mirrored deals, and print the share that A wins."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("first", choices=BOTS, metavar="A", help=f"one of: {', '.join(BOTS)}")
        parser.add_argument("second", choices=BOTS, metavar="B", help="its opponent")
        parser.add_argument("--matches", type=int, default=200, metavar="N", help="default: 200")
        parser.add_argument("--seed", type=int, default=0, metavar="S", help="default: 0")
        parser.add_argument("--rules", choices=PRESETS, default="classic", help="default: classic")
        parser.add_argument(
            "--hands", type=int, metavar="N", help="in each match, in place of the target"
        )
        parser.add_argument(
            "--jobs", type=int, default=os.cpu_count() or 1, help="default: one for each core"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        matches, names = options["matches"], (options["first"], options["second"])
        if matches < 2 or matches % 2:
            raise CommandError("--matches must be even and at least 2: they are played in pairs.")
        if options["jobs"] < 1:
            raise CommandError("--jobs must be at least 1.")
        try:
            rules = parse_rules(PRESETS[options["rules"]].as_dict() | {"hands": options["hands"]})
        except BadRules as error:
            raise CommandError(str(error)) from None
        pairs = matches // 2
        played = arena.play_pairs(names, rules, options["seed"], pairs, min(options["jobs"], pairs))
        quiet = not options["verbosity"]
        tallies = list(tqdm(played, total=pairs, unit=" matches", unit_scale=2, disable=quiet))
        self.stdout.write(arena.report(names, tallies))
