"""A hint: the move that `hard` would make, and what speaks for it."""

from random import Random

from games.bots import Situation, choose
from games.engine import Move

from .candidates import candidates, goes_out
from .grading import MEASURING
from .merits import merit_of
from .report import Reason
from .trials import trial


def advise(seen: Situation, rng: Random) -> tuple[Move, Reason]:
    move = choose("hard", seen, rng)
    # A closed pile shows too little of the hand so far for a knock's odds to be true.
    if not (seen.hand.knocks and seen.rules.open_pile):
        return move, merit_of(seen, move)
    tried = trial(seen, list(filter(goes_out, candidates(seen, move))), MEASURING, rng)
    return move, merit_of(seen, move, list(map(tried.option, tried.ranked())))
