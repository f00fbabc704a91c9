"""Whole matches played by the engine, in the shape of their rows."""

import random
from dataclasses import asdict, dataclass
from typing import Any

from games import engine, models
from games.accounts.models import User

RESIGNED_SHARE = 0.1


@dataclass(frozen=True, slots=True)
class Pattern:
    match: engine.Match
    rules: dict[str, Any]
    hands: list[dict[str, Any]]
    moves: list[dict[str, Any]]

    def seats(self, row: models.Match, pair: list[User]) -> list[models.Seat]:
        finals = self.match.final or (None, None)
        return [
            models.Seat(match=row, number=n, user=user, score=self.match.scores[n], final=finals[n])
            for n, user in enumerate(pair)
        ]


def play_pattern(chance: random.Random) -> Pattern:
    rules = engine.PRESETS[chance.choices(("classic", "bonuses", "oklahoma"), (6, 3, 1))[0]]
    match = engine.Match(rules, dealer=chance.randrange(2))
    hands: list[dict[str, Any]] = []
    moves: list[dict[str, Any]] = []
    resigns = chance.random() < RESIGNED_SHARE
    while not match.is_over:
        shuffle, dealer = engine.Shuffle(chance.randbytes(32).hex(), ("", "")), match.dealer
        match = match.deal(shuffle.deck())
        number = match.hands_dealt
        while match.hand and (seat := match.turn) is not None:
            match = match.play(_choose(match.hand))
            assert match.hand
            text = str(match.hand.last_move)
            moves.append({"version": len(moves) + 1, "hand": number, "seat": seat, "text": text})
        deal = {"secret": shuffle.secret, "entropy": ["", ""], "deck": " ".join(shuffle.deck())}
        hands.append({"number": number, "dealer": dealer, **deal, **asdict(match.sheet[-1])})
        if resigns and number == 2 and not match.is_over:
            match = match.end(engine.Ending("resign", int(match.scores[1] > match.scores[0])))
    return Pattern(match, rules.as_dict(), hands, moves)


def _choose(hand: engine.Hand) -> engine.Move:
    """Take an upcard that melds, keep the deadwood low, and go out at the first chance."""
    legal = {move.kind: move for move in hand.legal_moves()}
    if "upcard" in legal:
        taken = hand.play(legal["upcard"])
        melds = engine.best_melds(taken.held[hand.turn])
        if any(hand.pile[-1] in meld for meld in melds):
            return legal["upcard"]
    if hand.drawn is None:
        return legal.get("stock") or legal["pass"]
    left = hand.discards()
    kind = next(kind for kind in ("biggin", "knock", "discard") if kind in legal)
    options = [move for move in hand.legal_moves() if move.kind == kind]
    return min(options, key=lambda move: left.get(move.card, 0))
