"""A user's own bot in the arena: a function in a file, from the socket's state to a move."""

import random
import sys
import traceback
from collections.abc import Callable
from functools import cache
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any

from games import engine
from games.bots import LEVELS, arena
from games.bots.levels import BOTS
from games.engine.errors import quoted
from games.protocol import PlayerView, bare_state

Function = Callable[[dict[str, Any]], object]


class NoSuchBot(Exception):
    pass


def load(name: str) -> Function:
    """The function that `FILE.py:NAME` names."""
    file, colon, wanted = name.rpartition(":")
    if not (file and colon and wanted):
        raise NoSuchBot(
            f"There is no bot {name!r}. Give FILE.py:NAME, or one of {', '.join(BOTS)}."
        )
    path = Path(file).expanduser().resolve()
    if not path.is_file():
        raise NoSuchBot(f"There is no file {file}.")
    try:
        function: Function | None = getattr(_module(path), wanted, None)
    except (Exception, SystemExit) as error:
        raise NoSuchBot(f"{file} cannot be loaded: {_described(error, path)}") from None
    if not callable(function):
        raise NoSuchBot(f"{file} has no function {wanted!r}.")
    return function


@cache
def _module(path: Path) -> ModuleType:
    sys.path.append(str(path.parent))  # so that it can import the files beside it
    loader = SourceFileLoader(f"own_bot_{len(sys.modules)}", str(path))
    spec = spec_from_loader(loader.name, loader)
    assert spec
    module = sys.modules[loader.name] = module_from_spec(spec)
    loader.exec_module(module)
    return module


def _described(error: BaseException, path: Path) -> str:
    """On one line, with the last place in the user's file that it passed through."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == str(path)]
    place = f" ({path.name}, line {frames[-1].lineno})" if frames else ""
    text = " ".join(str(error).split())
    return type(error).__name__ + (f": {text}" if text else "") + place


def seat_bot(name: str, names: tuple[str, str], seed: str) -> arena.Player:
    """Either kind of bot, for one match."""
    if name in BOTS:
        return arena.player(name)
    function, versions = load(name), count(1)
    path = Path(name.rpartition(":")[0]).expanduser().resolve()
    random.seed(seed)  # A bot that uses `random` then plays the same whichever process it is in.

    def move(match: engine.Match, _rng: random.Random) -> engine.Move:
        state = state_of(match, names, next(versions))
        legal = ", ".join(state["hand"]["legal"])
        try:
            answer = function(state)
        except (Exception, SystemExit) as error:
            raise arena.BotFailed(f"raised {_described(error, path)}") from None
        if not isinstance(answer, str):
            raise arena.BotFailed(f"returned {answer!r:.60}, and not the text of a move: {legal}")
        try:
            chosen = engine.parse_move(answer)
            match.play(chosen)
        except engine.GinError as error:
            why = f"{error} The legal moves were: {legal}"
            raise arena.BotFailed(f"played the illegal move {quoted(answer)}. {why}") from None
        return chosen

    return move


def state_of(match: engine.Match, names: tuple[str, str], version: int) -> dict[str, Any]:
    """What the seat to move would get from the socket of a table with no clock."""
    first, second = (PlayerView(name, False, name if name in LEVELS else None) for name in names)
    return bare_state(match, match.turn, (first, second)) | {"id": "arena", "version": version}
