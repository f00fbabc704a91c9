"""Which of the kernel's models the opponent resembles, judged by how and when they go out."""

from .seeing import Situation, knowledge

_PRIOR = {"eager": 0.4, "patient": 0.3, "sharp": 0.3}
# Roughly how often each ends a hand by a knock that wins, by one that is undercut, or by gin.
_GOES_OUT = {
    "eager": {"knock": 0.36, "undercut": 0.24, "gin": 0.02},
    "patient": {"knock": 0.04, "undercut": 0.005, "gin": 0.38},
    "sharp": {"knock": 0.2, "undercut": 0.04, "gin": 0.22},
}
# The chance that each lets a turn go by without going out, once past the first few.
_PLAYS_ON = {"eager": 0.75, "patient": 0.91, "sharp": 0.87}
_FIRST_FEW = 4
HANDS_RECALLED = 20  # people change their ways


def beliefs(seen: Situation) -> dict[str, float]:
    """The chance of each model. They add up to 1."""
    if not seen.hand.knock_limit:
        return {"patient": 1.0}  # everyone must wait for gin
    late_turns = max(0, knowledge(seen).their_turns - _FIRST_FEW)
    odds = {}
    for name, goes_out in _GOES_OUT.items():
        odds[name] = _PRIOR[name] * _PLAYS_ON[name] ** late_turns
        for line in seen.sheet[-HANDS_RECALLED:]:
            won = line.winner == seen.seat
            if line.winner is not None and won == (line.outcome == "undercut"):
                odds[name] *= goes_out[line.outcome.removeprefix("big_")]
            else:
                odds[name] *= 1 - sum(goes_out.values())
    total = sum(odds.values())
    return {name: odd / total for name, odd in odds.items()}
