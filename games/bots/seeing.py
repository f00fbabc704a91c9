"""All that a bot is given, and what follows from it about where the cards are."""

from dataclasses import dataclass

from games.engine import Cards, Game, HandView, Line, Match, Pair, Rules, view
from games.engine.cards import BIT

FULL_STOCK = 31
FAR_FROM_WINNING = 100
ALL_CARDS = (1 << 52) - 1


@dataclass(frozen=True, slots=True)
class Situation:
    """What one seat may see of a match. No hidden card can be reached from it."""

    rules: Rules
    seat: int
    scores: Pair
    sheet: tuple[Line, ...]
    hand: HandView
    games: tuple[Game, ...] = ()  # Hollywood's
    reach: Pair = (0, 0)
    earlier: tuple[HandView, ...] = ()  # in a review, the last hands as a spectator saw them end
    opponent_level: str | None = None  # if the opponent is the computer, for the review's odds

    @property
    def needs(self) -> Pair:
        """The points in this hand that would settle something: the seat's, then its opponent's.

        That is the match, or under Hollywood its first open game. In the last of a fixed number
        of hands, it is what takes the lead; before then, nothing is settled.
        """
        scores = next((game.scores for game in self.games if game.winner is None), self.scores)
        ours, theirs = scores[self.seat], scores[1 - self.seat]
        if not self.rules.hands:
            return self.rules.target - ours, self.rules.target - theirs
        if self.hands_left:
            return FAR_FROM_WINNING, FAR_FROM_WINNING
        return max(theirs - ours + 1, 1), max(ours - theirs + 1, 1)

    @property
    def hands_left(self) -> int:
        """Of a fixed number, after this one."""
        return max((self.rules.hands or 0) - self.hand.number, 0)


def situation(match: Match, seat: int) -> Situation:
    hand = view(match, seat)
    if hand is None:
        raise ValueError("No hand has been dealt.")
    return Situation(match.rules, seat, match.scores, match.sheet, hand, match.games, match.reach)


@dataclass(frozen=True, slots=True)
class Knowledge:
    """Sets of cards, as the bits of `Cards`. With a closed pile they cover the latest turn only."""

    held: int
    pile: int
    taken: int  # by the opponent from the pile, and not thrown since
    thrown: int  # by the opponent
    passed: int  # upcards that the opponent left
    turns: int  # that this seat has finished
    their_turns: int

    @property
    def unseen(self) -> int:
        return ALL_CARDS & ~(self.held | self.pile | self.taken)


def knowledge(seen: Situation) -> Knowledge:
    hand = seen.hand
    taken = thrown = passed = turns = their_turns = 0
    upcard = first_upcard(seen)
    for action in hand.log:
        card = BIT[action.card] if action.card else 0
        if action.seat == seen.seat:
            turns += action.kind == "discard"
        elif action.kind == "upcard":
            taken |= card
        elif action.kind == "discard":
            taken &= ~card
            thrown |= card
            their_turns += 1
        else:
            passed |= upcard
        if action.kind == "discard":
            upcard = card
    if not seen.rules.open_pile:
        draws = max(0, FULL_STOCK - hand.stock - (hand.drawn is not None))
        turns, their_turns = draws // 2, (draws + 1) // 2
    held, pile = Cards.of(hand.cards), Cards.of(hand.pile)
    return Knowledge(int(held), int(pile), taken, thrown, passed, turns, their_turns)


def first_upcard(seen: Situation) -> int:
    """The bit of the card that started the pile, or 0 where the view does not tell."""
    if not seen.rules.open_pile:
        return 0
    for action in seen.hand.log:
        if action.kind == "upcard" and action.card:
            return BIT[action.card]
        if action.kind == "stock":
            break
    return BIT[seen.hand.pile[0]]
