"""What is played for someone whose time has run out."""

from .hand import Hand
from .moves import DISCARD, PASS, STOCK, Move


def timeout_move(hand: Hand, drew_by_timeout: bool) -> Move:
    """It decides as little as it can, and goes out only when nothing else is legal."""
    legal = hand.legal_moves()
    if hand.drawn is None:
        return PASS if PASS in legal else STOCK
    if drew_by_timeout:
        return DISCARD[hand.drawn]
    left = hand.discards()
    plain = [move for move in legal if move.kind == "discard"]
    return min(plain or legal, key=lambda move: left.get(move.card, -1))  # big gin throws no card
