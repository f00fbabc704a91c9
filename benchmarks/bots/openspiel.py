"""A bot against OpenSpiel's simple one: python -m benchmarks.bots.openspiel hard --matches 200

Our engine keeps the game and scores it. OpenSpiel's bot is asked for its draws, discards and
knocks, in a copy of the hand that follows along; the engine lays the melds for both sides.
"""

import argparse
from random import Random

import pyspiel
from tqdm import tqdm

from games.bots import arena
from games.bots.levels import BOTS
from games.engine import DECK, Hand, Match, Move, Rules, parse_move
from games.engine.cards import RANKS

GAME = pyspiel.load_game("gin_rummy")
ACTIONS = {card: "scdh".index(card[1]) * 13 + RANKS.index(card[0]) for card in DECK}
ACTIONS |= {"upcard": 52, "stock": 53, "pass": 54, "knock": 55}
NAMES = {action: name for name, action in ACTIONS.items()}


class Mirror:
    """OpenSpiel's copy of the hand in play."""

    def __init__(self, name: str) -> None:
        self._ours = arena.player(name)

    def ours(self, match: Match, rng: Random) -> Move:
        assert match.hand
        self._deal(match.hand)
        return self._follow(match.hand, self._ours(match, rng))

    def theirs(self, match: Match, rng: Random) -> Move:
        hand = match.hand
        assert hand
        self._deal(hand)
        bot = self._bots[self._state.current_player()]
        name = NAMES[bot.step(self._state)]
        if name == "knock":
            self._state.apply_action_with_legality_check(ACTIONS[name])
            move = Move("knock", NAMES[bot.step(self._state)])
        else:
            move = Move("discard", name) if name in DECK else parse_move(name)
        return self._follow(hand, move)

    def _deal(self, hand: Hand) -> None:
        if not hand.log:
            self._state = GAME.new_initial_state()
            for card in (*hand.held[hand.turn], *hand.held[hand.dealer], *hand.pile):
                self._state.apply_action(ACTIONS[card])
            self._bots = [
                pyspiel.make_simple_gin_rummy_bot(GAME.get_parameters(), n) for n in (0, 1)
            ]

    def _follow(self, hand: Hand, move: Move) -> Move:
        if move.kind != "knock":
            self._state.apply_action_with_legality_check(ACTIONS[move.card or move.kind])
        if move.kind == "stock":
            self._state.apply_action(ACTIONS[hand.stock[0]])
        return move


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bot", choices=BOTS)
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    mirror = Mirror(options.bot)
    tallies = [
        arena.play_pair(mirror.ours, mirror.theirs, Rules(), f"{options.seed} {pair}")
        for pair in tqdm(range(options.matches // 2), unit=" matches", unit_scale=2)
    ]
    print(arena.report((options.bot, "OpenSpiel's simple bot"), tallies))


if __name__ == "__main__":
    main()
