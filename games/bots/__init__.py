"""Computer opponents: functions from what one seat may see, and a random source, to a move.

Only `hard` needs numba, and it is imported when first asked for a move.
"""

from .levels import LEVELS, choose
from .seeing import Situation, situation

__all__ = ["LEVELS", "Situation", "choose", "situation"]
