"""Who plays whom in an event, and who leads. Pure like the engine: randomness is an input."""

from .one_table import Partners, Three
from .rounds import Bonuses, Format, Pairing, Progress, Result, Round, Standing

FORMATS: dict[str, Format] = {"three": Three(), "partners": Partners()}

__all__ = ["FORMATS", "Bonuses", "Format", "Pairing", "Progress", "Result", "Round", "Standing"]
