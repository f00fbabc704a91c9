"""Solving a position well enough to set it as a puzzle, and finding such positions."""

from random import Random

from games.bots import Situation, choose, situation
from games.bots.basics import deadwood_after, outs
from games.bots.kernel import MODELS, preferences
from games.bots.seeing import knowledge
from games.engine import DECK, HandRecord, Match, Move, Rules, parse_move
from games.engine.cards import BIT
from games.engine.moves import STOCK, UPCARD

from .candidates import goes_out
from .danger import danger_of
from .grading import SURE, grade, holds
from .merits import merit_of
from .puzzles import CLEAR, DEALER, Puzzle, Solution, theme_of
from .reasons import explain
from .report import VAGUE, Answer, Theme, answer_to
from .trials import Trial, trial

CHOOSING, CHECKING = 600, 1500  # worlds
WITHIN_NOISE = 1.0  # points. A move is right unless it surely loses more.
MOST_RIGHT = 3  # in a puzzle for everyone. A player's own mistake may have many cures.
# They err as people do: each has a habit that is often right.
TEMPTED = ("baseline", "medium", "patient")
LOOKS_GOOD = 5  # deadwood that an upcard saves
MOST_HANDS = 30  # in one search


def solve(seen: Situation, tempting: Move) -> Solution | None:
    """None unless `tempting` is clearly wrong, and the best move stays best on a fresh sample."""
    rng = Random(f"puzzle {seen.hand.cards} {seen.hand.pile}")
    moves = list(map(parse_move, seen.hand.legal))
    best = trial(seen, moves, CHOOSING, rng).ranked()[0]
    fresh = trial(seen, moves, CHECKING, rng)
    tempting, ranked = Move(tempting.kind, tempting.card), fresh.ranked()
    loss = fresh.points_gained(best, tempting)
    if loss.mean < CLEAR or not (holds(loss) and holds(fresh.chances_gained(best, tempting))):
        return None
    wrong = [move for move in ranked if _is_wrong(fresh, best, move)]
    right = [move for move in ranked if move not in wrong]
    is_beaten = _is_wrong(fresh, ranked[0], best)
    is_one_idea = len(set(map(goes_out, right))) == 1
    if tempting not in wrong or is_beaten or not is_one_idea:
        return None
    best = right[0]
    # Whether to knock must not turn on a guess at the opponent's style.
    other_way = [move for move in wrong if goes_out(move) != goes_out(best)][:1]
    if not all(holds(fresh.points_gained(best, move)) for move in other_way):
        return None
    answers = [Answer(fresh.option(move), True) for move in right]
    for move in wrong:
        cost = round(fresh.points_gained(best, move).mean, 1)
        reason = explain(fresh, move, best)
        answers.append(Answer(fresh.option(move), False, cost, reason))
    merit = merit_of(seen, best, [answer.option for answer in answers])
    return Solution(theme_of(seen.hand), tuple(answers), merit)


def _is_wrong(tried: Trial, best: Move, move: Move) -> bool:
    loss, chances = tried.points_gained(best, move), tried.chances_gained(best, move)
    return loss.mean - SURE * loss.error > WITHIN_NOISE and chances.mean > SURE * chances.error


def find(theme: Theme, seed: str) -> Puzzle | None:
    """A tempting mistake that a fact explains. None if a few hands have none."""
    rng = Random(seed)
    lure = rng.choices(("melds", "is low", "is dull"), (1, 4, 6))[0]  # The first is soon found.
    for _ in range(MOST_HANDS):
        bots, deck = rng.choices(TEMPTED, k=2), tuple(rng.sample(DECK, len(DECK)))
        match, moves = Match(Rules(), dealer=DEALER).deal(deck), list[Move]()
        while match.turn is not None:
            seen = situation(match, match.turn)
            move = choose(bots[match.turn], seen, rng)
            tempting = _tempting_draw(seen, lure) if theme == "draw" else move
            is_on_theme = theme_of(seen.hand) == theme
            if is_on_theme and tempting and _is_suspect(seen, tempting, len(moves)):
                solution = solve(seen, tempting)
                if solution and _teaches(seen, solution, tempting):
                    return Puzzle(HandRecord(DEALER, deck, tuple(moves)), solution)
            match = match.play(move)
            moves.append(move)
    return None


def _tempting_draw(seen: Situation, lure: str) -> Move | None:
    """The bots seldom draw wrongly. People go by whether the upcard looks good."""
    hand = seen.hand
    if hand.phase != "draw":
        return None
    held, top = knowledge(seen).held, BIT[hand.pile[-1]]
    melds = bool(outs(held) & top)
    gain = (hand.deadwood or 0) - deadwood_after(held, top)
    if lure == "is dull":
        return None if melds else STOCK
    return UPCARD if (melds if lure == "melds" else not melds and gain >= LOOKS_GOOD) else None


def _is_suspect(seen: Situation, move: Move, index: int) -> bool:
    """Two quick sieves, as solving takes a hundred times as long as the first."""
    if all(next(iter(preferences(seen, name))) == move for name in MODELS):
        return False
    decision = grade(seen, move, index, effort=0.5, can_retry=False)
    return decision is not None and decision.cost >= CLEAR


def _teaches(seen: Situation, solution: Solution, tempting: Move) -> bool:
    """A fact must speak for the answer, and against both the tempting move and the runner-up."""
    if sum(each.is_right for each in solution.answers) > MOST_RIGHT:
        return False
    runner_up = next(each for each in solution.answers if not each.is_right)
    wrong = answer_to(solution.answers, tempting), runner_up
    codes = {each.reason.code for each in wrong if each and each.reason} | {solution.merit.code}
    # A throw beside a pick-up may be best, but no short sentence would show why.
    is_bold = danger_of(seen, parse_move(solution.answers[0].option.move))
    return not (is_bold or codes & VAGUE)
