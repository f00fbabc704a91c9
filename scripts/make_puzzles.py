"""Writes the puzzles that a new site starts with: python -m scripts.make_puzzles"""

import json
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

from games.review import Theme, find_puzzle
from games.review.puzzles import THEMES

FILE = Path(__file__).resolve().parents[1] / "games/services/coach/starters.json"
OF_EACH_THEME = 12


def lines(theme: Theme) -> Iterator[str]:
    for seed in (f"starter {theme} {number}" for number in count()):
        if puzzle := find_puzzle(theme, seed):
            yield f'"{seed}":{json.dumps(puzzle.as_dict(), separators=(",", ":"))}'


if __name__ == "__main__":
    found = [line for theme in THEMES for line in islice(lines(theme), OF_EACH_THEME)]
    FILE.write_text("{\n" + ",\n".join(found) + "\n}\n")
