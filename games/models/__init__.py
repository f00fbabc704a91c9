from .chat import ChatLine, Report
from .match import Hand, Match, Move, Seat
from .presence import Presence, Pulse, Server

__all__ = ["ChatLine", "Hand", "Match", "Move", "Presence", "Pulse", "Report", "Seat", "Server"]
