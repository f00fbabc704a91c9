"""One hand, from the deal to its result."""

from dataclasses import dataclass, replace
from typing import Literal

from .cards import BIT, VALUE, Card, Cards, Deck, pretty
from .errors import N_, IllegalMove
from .melds import best_melds, deadwood, unmelded
from .moves import BIG_GIN, DISCARD, KNOCK, PASS, STOCK, UPCARD, Kind, Move
from .rules import Rules
from .showdown import Result, check_melds, knock_arrangements, show_down, void

DEAD_STOCK = 2  # cards at the bottom of the stock that are never drawn
MOST_PILE_DRAWS = 50

Phase = Literal["offer", "stock_only", "draw", "discard", "last_chance", "go_out", "over"]

_KINDS: dict[Phase, tuple[tuple[Kind, ...], str]] = {
    "offer": (("pass", "upcard"), N_("The first upcard must be taken or passed.")),
    "stock_only": (("stock",), N_("After two passes the draw must be from the stock.")),
    "draw": (("stock", "upcard"), N_("A turn starts with a draw from the stock or the pile.")),
    "discard": (("discard", "knock", "biggin"), N_("After the draw comes a discard or a knock.")),
    "last_chance": (("pass", "upcard"), N_("The stock has run out: take the upcard or pass.")),
    "go_out": (("knock", "biggin"), N_("Whoever takes the last chance must go out.")),
    "over": ((), N_("The hand is over.")),
}


@dataclass(frozen=True, slots=True)
class Action:
    """A move as everyone at the table saw it: a card from the stock is not named."""

    seat: int
    kind: Kind
    card: Card | None = None

    @property
    def by_clock(self) -> bool:
        return False


@dataclass(frozen=True, slots=True)
class ClockAction(Action):
    """Played for someone whose time ran out. Only here is `by_clock` a field, and so sent."""

    by_clock: bool = True


@dataclass(frozen=True, slots=True, repr=False)  # a repr would put hidden cards in a log
class Hand:
    rules: Rules
    dealer: int
    knock_limit: int
    doubled: bool
    held: tuple[Cards, Cards]
    pile: tuple[Card, ...]  # ends with its top card
    stock: tuple[Card, ...]  # starts with its top card
    turn: int
    phase: Phase = "offer"
    drawn: Card | None = None  # in this turn
    pile_draws: int = 0
    log: tuple[Action, ...] = ()
    last_move: Move | None = None  # as it is stored: a knock names its melds
    result: Result | None = None

    @classmethod
    def deal(cls, rules: Rules, dealer: int, deck: Deck) -> "Hand":
        first, second, upcard = Cards.of(deck[:10]), Cards.of(deck[10:20]), deck[20]
        limit = rules.knock_limit
        if rules.oklahoma:
            limit = 0 if upcard[0] == "A" else VALUE[upcard]
        doubled = rules.spades_double and upcard[1] == "s"
        held = (first, second) if dealer else (second, first)
        return cls(rules, dealer, limit, doubled, held, (upcard,), deck[21:], 1 - dealer)

    @property
    def must_keep(self) -> Card | None:
        """The card just taken from the pile, where it may not be thrown back."""
        if self.drawn and self.log[-1].kind == "upcard" and not self.rules.return_upcard:
            return self.drawn
        return None

    def discards(self) -> dict[Card, int]:
        """Each card that the player who has drawn may throw, with the deadwood that it leaves."""
        cards, kept = self.held[self.turn], self.must_keep
        return {card: deadwood(cards ^ BIT[card]) for card in cards if card != kept}

    def legal_moves(self) -> list[Move]:
        """Every move open to the player whose turn it is, knocks in their short form."""
        match self.phase:
            case "offer":
                return [PASS, UPCARD]
            case "stock_only":
                return [STOCK]
            case "draw":
                return [STOCK, UPCARD]
            case "last_chance":
                return [PASS, UPCARD] if self._take_upcard().legal_moves() else [PASS]
            case "over":
                return []
        discards = self.discards()
        moves = [DISCARD[card] for card in discards] if self.phase == "discard" else []
        moves += [KNOCK[card] for card, left in discards.items() if left <= self.knock_limit]
        if self.rules.big_gin_bonus is not None and not deadwood(self.held[self.turn]):
            moves.append(BIG_GIN)
        return moves

    def play(self, move: Move) -> "Hand":
        """The hand after this move by the player whose turn it is. Raises `IllegalMove`."""
        kinds, reason = _KINDS[self.phase]
        if move.kind not in kinds:
            raise IllegalMove(reason)
        match move.kind:
            case "pass":
                return self._pass()
            case "stock":
                return self._draw_stock()
            case "upcard":
                if self.phase == "last_chance" and move not in self.legal_moves():
                    raise IllegalMove(N_("The last upcard may be taken only to go out."))
                return self._take_upcard()
            case "discard":
                return self._discard(move)
            case "knock":
                return self._knock(move)
            case "biggin":
                return self._big_gin()

    def credited_to_clock(self) -> "Hand":
        """The same hand, with its latest move marked as the clock's."""
        *earlier, last = self.log
        return replace(self, log=(*earlier, ClockAction(last.seat, last.kind, last.card)))

    def _pass(self) -> "Hand":
        passed = replace(self, log=self._logged(PASS), last_move=PASS)
        if self.phase == "last_chance":
            return passed._end(void(self.held))
        phase: Phase = "stock_only" if self.turn == self.dealer else "offer"
        return replace(passed, turn=1 - self.turn, phase=phase)

    def _draw_stock(self) -> "Hand":
        card = self.stock[0]
        return replace(
            self,
            held=self._holding(self.held[self.turn].plus(card)),
            stock=self.stock[1:],
            phase="discard",
            drawn=card,
            log=self._logged(STOCK),
            last_move=STOCK,
        )

    def _take_upcard(self) -> "Hand":
        card = self.pile[-1]
        return replace(
            self,
            held=self._holding(self.held[self.turn].plus(card)),
            pile=self.pile[:-1],
            phase="go_out" if self.phase == "last_chance" else "discard",
            drawn=card,
            pile_draws=self.pile_draws + 1,
            log=self._logged(UPCARD, card),
            last_move=UPCARD,
        )

    def _throw(self, move: Move, phase: Phase) -> "Hand":
        card, cards = move.card, self.held[self.turn]
        if card not in cards:
            raise IllegalMove(N_("%(card)s is not in the hand."), card=pretty(card))
        if card == self.must_keep:
            template = N_("%(card)s was just taken from the pile and may not be thrown back.")
            raise IllegalMove(template, card=pretty(card))
        return replace(
            self,
            held=self._holding(cards.minus(card)),
            pile=(*self.pile, card),
            turn=1 - self.turn,
            phase=phase,
            drawn=None,
            log=self._logged(move, card),
            last_move=move,
        )

    def _discard(self, move: Move) -> "Hand":
        run_out = len(self.stock) <= DEAD_STOCK
        thrown = self._throw(move, "last_chance" if run_out else "draw")
        if self.pile_draws >= MOST_PILE_DRAWS or (run_out and not self.rules.last_chance):
            return thrown._end(void(thrown.held))
        return thrown

    def _knock(self, move: Move) -> "Hand":
        thrown = self._throw(move, "over")
        cards, melds = thrown.held[self.turn], move.melds
        if melds is not None:
            check_melds(cards, melds)
        left = deadwood(cards) if melds is None else unmelded(cards, melds).value
        if left > self.knock_limit:
            template = N_("That leaves deadwood of %(left)s, and the limit is %(limit)s.")
            raise IllegalMove(template, left=left, limit=self.knock_limit)
        if melds is None:
            melds = knock_arrangements(cards, Cards.of(thrown.pile), self.knock_limit)[0]
        result = show_down(self.rules, thrown.held, self.turn, melds, self.doubled)
        return replace(thrown, last_move=replace(move, melds=melds), result=result)

    def _big_gin(self) -> "Hand":
        cards = self.held[self.turn]
        if self.rules.big_gin_bonus is None:
            raise IllegalMove(N_("Big gin is not played at this table."))
        if deadwood(cards):
            raise IllegalMove(N_("Big gin needs all 11 cards in melds."))
        result = show_down(self.rules, self.held, self.turn, best_melds(cards), self.doubled)
        return replace(self, log=self._logged(BIG_GIN), last_move=BIG_GIN)._end(result)

    def _end(self, result: Result) -> "Hand":
        return replace(self, phase="over", drawn=None, result=result)

    def _holding(self, cards: Cards) -> tuple[Cards, Cards]:
        return (self.held[0], cards) if self.turn else (cards, self.held[1])

    def _logged(self, move: Move, card: Card | None = None) -> tuple[Action, ...]:
        return (*self.log, Action(self.turn, move.kind, card))
