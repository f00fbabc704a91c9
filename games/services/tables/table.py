"""A table at one moment: who sits there, and the match between them."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from itertools import count

from django.utils.translation import gettext

from games.accounts.models import User
from games.engine import Match, Pair, Shuffle
from games.models import Entrant, Seat
from games.protocol import RematchView, Status

from .keys import fits
from .options import LEVEL_NAMES, TableOptions


@dataclass(frozen=True, slots=True)
class Player:
    user_id: int | None  # None for the computer, and once an account is deleted
    name: str
    is_guest: bool
    bot: str | None = None  # the computer's level
    is_closed: bool = False  # staff have deactivated the account
    avatar: str = ""  # if they chose one

    @classmethod
    def of(cls, user: User | None) -> "Player":
        if user is None:
            return cls(None, "", False)
        return cls(
            user.pk, user.name, user.is_guest, is_closed=not user.is_active, avatar=user.avatar
        )

    @classmethod
    def computer(cls, level: str) -> "Player":
        return cls(None, f"Computer ({level})", False, level)

    @classmethod
    def at(cls, seat: Seat | Entrant) -> "Player":
        return cls.computer(seat.bot) if seat.bot else cls.of(seat.user)

    @property
    def label(self) -> str:
        """The name where no badge can stand beside it: a guest is always marked as one."""
        if self.bot:
            return gettext("Computer (%(level)s)") % {"level": LEVEL_NAMES[self.bot]}
        if self.is_guest:
            return gettext("%(name)s (guest)") % {"name": self.name}
        return self.name or gettext("Anonymous")


@dataclass(frozen=True, slots=True, repr=False)
class Shoulder:
    """The place behind a seat."""

    key: str = ""  # of its link, if the player has made one
    onlooker: Player | None = None


@dataclass(frozen=True, slots=True)
class EventLink:
    """What a table knows of the event that laid it."""

    id: str
    follows_on: bool  # from an earlier hand of the same game
    members: frozenset[int] = frozenset()  # its players and its organiser, by user id
    # For the computer, while the table is in play: the event's target, and its score by seat.
    standing: tuple[int, Pair] | None = None
    wait: timedelta | None = None  # in a tournament, for the first deal


@dataclass(frozen=True, slots=True)
class Absence:
    """Of a player with no socket open, at a table with `claims`."""

    claim_at: datetime | None = None  # set once the match has had to wait on them


@dataclass(frozen=True, slots=True, repr=False)  # a repr would put secrets in a log
class Table:
    id: str
    invite: str
    options: TableOptions
    players: tuple[Player | None, Player | None]  # None for an empty seat
    match: Match
    secret: str  # of the hand in play, or else of the next
    entropy: tuple[str | None, str | None] = (None, None)  # likewise; None until ready
    rematch: RematchView = field(default_factory=RematchView)
    offer_is_unheard: bool = False  # whoever is offered the rematch has blocked its maker
    shoulders: tuple[Shoulder, Shoulder] = (Shoulder(), Shoulder())
    due_at: datetime | None = None
    timeouts: Pair = (0, 0)  # turns in a row that the clock finished
    timeouts_total: Pair = (0, 0)
    absences: tuple[Absence | None, Absence | None] = (None, None)
    timed_out: int | None = None  # the seat for which the clock played the latest move
    version: int = 0
    revision: int = 0
    event: EventLink | None = None
    annulled: bool = False
    rating_capped: bool = False
    stand_in_moves: int = 0  # that `medium` made for `hard`, whose search did not answer

    @property
    def status(self) -> Status:
        if self.match.is_over:
            return "finished"
        if self.match.hand is None:
            return "waiting"
        return "between_hands" if self.match.turn is None else "playing"

    @property
    def is_between_hands(self) -> bool:
        """An event's later table is, too, while it waits for its deal."""
        follows_on = self.event is not None and self.event.follows_on
        return self.status == "between_hands" or (follows_on and self.status == "waiting")

    @property
    def in_tournament(self) -> bool:
        return self.event is not None and self.event.wait is not None

    @property
    def is_one_hand(self) -> bool:
        """Of a game for three or four."""
        return self.event is not None and self.event.wait is None

    @property
    def awaits_arrivals(self) -> bool:
        """A tournament's table, until its first deal."""
        return self.in_tournament and self.status == "waiting"

    def waits_on(self, seat: int) -> bool:
        return self.match.turn == seat or (self.is_between_hands and self.entropy[seat] is None)

    @property
    def shuffle(self) -> Shuffle:
        return Shuffle(self.secret, (self.entropy[0] or "", self.entropy[1] or ""))

    @property
    def is_full(self) -> bool:
        return all(self.players)

    @property
    def levels(self) -> tuple[str | None, str | None]:
        """The computer's, in each seat that it holds."""
        first, second = (player.bot if player else None for player in self.players)
        return first, second

    @property
    def computer_to_move(self) -> bool:
        return self.options.bot is not None and self.match.turn == 1

    @property
    def rematch_offerer(self) -> int | None:
        """The seat whose offer waits for an answer."""
        wanted = self.rematch.wanted
        return wanted.index(True) if any(wanted) and not self.rematch.table else None

    @property
    def user_ids(self) -> list[int | None]:
        return [player.user_id if player else None for player in self.players]

    @property
    def labels(self) -> tuple[str, str]:
        first, second = (player.label if player else "" for player in self.players)
        return first, second

    def seat_of(self, user_id: int | None) -> int | None:
        return place_of(user_id, self.user_ids)

    @property
    def onlooker_ids(self) -> list[int | None]:
        return [place.onlooker.user_id if place.onlooker else None for place in self.shoulders]

    def shoulder_of(self, user_id: int | None) -> int | None:
        """The seat whose cards this onlooker sees."""
        return place_of(user_id, self.onlooker_ids)

    def may_watch(self, user_id: int | None) -> bool:
        if self.options.spectators != "nobody" or self.seat_of(user_id) is not None:
            return True
        return self.event is not None and user_id in self.event.members

    def invite_fits(self, invite: str) -> bool:
        return fits(invite, self.invite)


def told_apart(players: Iterable[Player]) -> list[Player]:
    """The second of two with one name gets a number after it."""
    players, given = list(players), set()
    taken = {player.name.casefold() for player in players}
    for index, player in enumerate(players):
        name = player.name
        if name and name.casefold() in given:
            numbered = (f"{name} {number}" for number in count(2))
            name = next(each for each in numbered if each.casefold() not in taken)
            players[index] = replace(player, name=name)
        given.add(name.casefold())
        taken.add(name.casefold())
    return players


def place_of(user_id: int | None, by_seat: list[int | None]) -> int | None:
    return by_seat.index(user_id) if user_id is not None and user_id in by_seat else None


def nobody_ready(options: TableOptions) -> tuple[None, str | None]:
    """The seats' entropy before a deal. The computer is always ready, and adds none."""
    return None, "" if options.bot else None


def new_secret() -> str:
    return secrets.token_hex(32)
