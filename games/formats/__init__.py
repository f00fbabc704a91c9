"""Who plays whom in an event, and who leads. Pure like the engine: randomness is an input."""

from .knockout import Knockout
from .one_table import Partners, Three
from .round_robin import RoundRobin
from .rounds import Bonuses, Format, Pairing, Progress, Result, Round, Standing
from .swiss import Swiss
from .tournament import Placing, Tournament

TOURNAMENTS: dict[str, Tournament] = {
    "swiss": Swiss(),
    "round_robin": RoundRobin(),
    "knockout": Knockout(),
}
FORMATS: dict[str, Format] = {"three": Three(), "partners": Partners(), **TOURNAMENTS}

__all__ = [
    "FORMATS",
    "TOURNAMENTS",
    "Bonuses",
    "Format",
    "Knockout",
    "Pairing",
    "Placing",
    "Progress",
    "Result",
    "Round",
    "Standing",
    "Swiss",
    "Tournament",
]
