"""What is stored of matches. Users are in `games.accounts`."""

from .challenge import Challenge
from .chat import ChatLine, Report
from .club import Club, Logo, Online
from .company import Block, Regular, Seek
from .event import Entrant, Event
from .match import DRAWN, Hand, Match, Move, Seat
from .notices import Channel, Notice, NoticeChoices, PushKey
from .practice import Attempt, Puzzle
from .presence import Presence, Pulse, Server
from .review import Review
from .standing import Entry, Standing

__all__ = [
    "DRAWN",
    "Attempt",
    "Block",
    "Challenge",
    "Channel",
    "ChatLine",
    "Club",
    "Entrant",
    "Entry",
    "Event",
    "Hand",
    "Logo",
    "Match",
    "Move",
    "Notice",
    "NoticeChoices",
    "Online",
    "Presence",
    "Pulse",
    "PushKey",
    "Puzzle",
    "Regular",
    "Report",
    "Review",
    "Seat",
    "Seek",
    "Server",
    "Standing",
]
