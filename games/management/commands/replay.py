import json
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from games import engine


class Command(BaseCommand):
    help = "Check records move by move, and print their score sheets."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--json", action="store_true", help="print one JSON line for each file")

    def handle(self, *args: Any, **options: Any) -> None:
        replayed = [self._replay(path, options["json"]) for path in options["files"]]
        if not all(replayed):
            raise SystemExit(1)

    def _replay(self, path: Path, as_json: bool) -> bool:
        try:
            with path.open("rb") as file:
                record = engine.read_record(file.read(engine.MOST_RECORD_BYTES + 1))
            match = engine.replay(record)
        except (OSError, engine.BadRecord) as error:
            cause = (
                f"Cannot read the file: {error.strerror}." if isinstance(error, OSError) else error
            )
            if as_json:
                self.stdout.write(json.dumps({"error": str(cause), "file": str(path)}))
            else:
                self.stderr.write(f"{path}: {cause}")
            return False
        if as_json:
            annulled = {"annulled": True} if record.annulled else {}
            self.stdout.write(json.dumps(engine.summary(match) | annulled))
        else:
            self.stdout.write("\n".join([str(path), *_score_sheet(record, match)]))
        return True


def _score_sheet(record: engine.Record, match: engine.Match) -> Iterator[str]:
    names = record.players
    width = max(6, *map(len, names))

    def row(label: str, cells: tuple[object, ...]) -> str:
        return f"  {label:<20}" + "".join(f"{cell!s:>{width + 2}}" for cell in cells).rstrip()

    yield row("", names)
    for number, line in enumerate(match.sheet, 1):
        points = tuple(line.points if line.winner == seat else "" for seat in (0, 1))
        yield row(f"Hand {number}: {line.outcome.replace('_', ' ')}", points)
    for number, game in enumerate(match.games, 1):
        yield row(f"Game {number}" if game.final else f"Game {number} (open)", game.scores)
        if game.final and game.final != game.scores:
            yield row("  with bonuses", game.final)
    yield row("Score", match.scores)
    if match.bonuses and match.final and match.final != match.scores:
        yield row("Game bonus", match.bonuses.game)
        yield row("Box bonus", match.bonuses.box)
        yield row("Shutout bonus", match.bonuses.shutout)
        yield row("Final", match.final)
    how = f" ({match.ended.by})" if match.ended else ""
    if match.winner is not None:
        yield f"  {names[match.winner]} wins{how}."
    elif match.is_draw:
        yield "  The match is a draw."
    else:
        yield f"  No winner{how}." if match.ended else "  The match is not finished."
    if by_clock := sum(len(hand.by_clock) for hand in record.hands):
        yield f"  Moves made by the clock: {by_clock}."
    if record.annulled:
        yield "  The match was annulled: it does not count."
