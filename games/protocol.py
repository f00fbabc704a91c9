"""The socket's messages. Outside programs rely on these names: add, never rename or remove."""

from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, json

from games import formats
from games.engine import Bonuses, Ending, HandView, Line, Match, Pair, Rules, commitment, view
from games.engine.shuffle import ENTROPY_PATTERN

Status = Literal["waiting", "playing", "between_hands", "finished"]
Spectators = Literal["anyone", "link", "nobody"]
Channel = Literal["players", "spectators"]

MOST_CHAT_CHARACTERS = 500

# Close codes. After any but the first, a client should connect again.
CLOSED_NO_TABLE = 4404
CLOSED_SIGNED_OUT = 4401
CLOSED_TOO_MANY = 4429
CLOSED_OVERLOADED = 1013


class Request(Struct, kw_only=True):
    """Any message from a client. An error that it causes repeats its `id`."""

    id: Annotated[str, Meta(max_length=32)] | UnsetType | None = UNSET


class Ready(Request, tag="ready"):
    entropy: Annotated[str, Meta(pattern=ENTROPY_PATTERN)] | None = None
    commitment: str | None = None
    receipt: bool | UnsetType = UNSET  # asks for a `Receipt`


class Play(Request, tag="move"):
    version: int
    move: str


class Resign(Request, tag="resign"):
    pass


class Abandon(Request, tag="abandon"):
    """Ends the match with no winner, from the state's `abandon_at` on."""


class Claim(Request, tag="claim"):
    """Wins the match from an opponent who has gone, from the state's `claim_at` on."""


class Chat(Request, tag="chat"):
    text: Annotated[str, Meta(max_length=MOST_CHAT_CHARACTERS)]
    channel: Channel | None = None  # by default the sender's own


class Rematch(Request, tag="rematch"):
    """Offers one, or accepts the other's offer. Without `want`, withdraws or declines."""

    want: bool = True


class Onlooker(Request, tag="onlooker"):
    """Makes this seat's link for an onlooker. Without `want`, withdraws it."""

    want: bool = True


class Report(Request, tag="report"):
    """Brings a chat line to the staff. Answered with the same message once it is stored."""

    number: int


class Block(Request, tag="block"):
    """Blocks the author of that chat line, or else the opponent. Answered as `Report` is."""

    number: int | None = None


class Read(Request, tag="read"):
    """The player has read the chat up to that line, so the lobby no longer counts it."""

    number: int


class AskHint(Request, tag="hint"):
    """Only against the computer. Answered with a `Hint`."""

    reason: bool = False  # asks why


class Hurry(Request, tag="hurry"):
    """The computer is to make its move in that version now, without its usual pause."""

    version: int


class AskReview(Request, tag="review"):
    """Against the computer: has the finished hands reviewed, and gets ready for the next."""


class Ping(Request, tag="ping"):
    """Lets a page, which cannot see the socket's own pings, notice a dead link."""


ClientMessage = (
    Ready
    | Play
    | Resign
    | Abandon
    | Claim
    | Chat
    | Rematch
    | Onlooker
    | Report
    | Block
    | Read
    | AskHint
    | Hurry
    | AskReview
    | Ping
)


class PlayerView(Struct, frozen=True, omit_defaults=True):
    name: str
    guest: bool
    bot: str | None = None  # the computer's level
    closed: bool = False  # the account is deactivated
    avatar: str = ""  # if they chose one


class RematchView(Struct, frozen=True):
    wanted: tuple[bool, bool] = (False, False)
    table: str | None = None  # its id, once both want it


class Clock(Struct, frozen=True):
    """Of the turn, or between hands of the next deal. In seconds, so no two clocks need agree."""

    allowed: float
    left: float


class GameView(Struct, frozen=True):
    """One of Hollywood's three games."""

    scores: Pair
    winner: int | None
    final: Pair | None


class GameColumn(Struct, frozen=True):
    """What the score sheet shows under one of those games."""

    entries: tuple[int, ...]  # indexes into `sheet`
    bonuses: Bonuses | None


def game_views(match: Match) -> tuple[GameView, ...]:
    return tuple(GameView(game.scores, game.winner, game.final) for game in match.games)


def game_columns(match: Match) -> tuple[GameColumn, ...]:
    return tuple(GameColumn(game.entries, game.bonuses) for game in match.games)


class State(Struct, tag="state", omit_defaults=True):
    id: str
    version: int
    seat: int | None
    status: Status
    players: tuple[PlayerView | None, PlayerView | None]  # None for an empty seat
    ready: tuple[bool, bool]  # for the next deal
    rules: Rules
    scores: Pair
    sheet: tuple[Line, ...]
    winner: int | None
    bonuses: Bonuses | None
    final: Pair | None
    ended: Ending | None
    rematch: RematchView
    onlookers: tuple[PlayerView | None, PlayerView | None]  # who sees each seat's cards
    onlooker_key: str | None  # of this seat's link for an onlooker
    shoulder: int | None  # for an onlooker, the seat whose cards `hand` holds
    turn_seconds: int | None
    turn_days: int | None
    clock: Clock | None
    timeouts: Pair  # turns in a row that the clock finished; the third forfeits
    timed_out: int | None  # the seat for which the clock played the latest move
    abandon_at: datetime | None  # while this seat is kept waiting with no clock
    claim_at: datetime | None  # while the match waits on an opponent who has gone
    commitment: str
    hand: HandView | None
    timeouts_total: Pair | None = None  # on a timed table; the sixth forfeits
    claims: bool = False
    claim_clock: Clock | None = None  # `claim_at` in seconds
    wait: Clock | None = None  # until a tournament's table with no deal is a walkover
    event: str | None = None  # the id of the event that laid this table
    annulled: bool = False
    rating_capped: bool = False  # it moves no rating, as these two have had their day's share
    stand_in_moves: int = 0  # that `medium` made for `hard`, because the server was too busy
    games: tuple[GameView, ...] = ()  # under `hollywood`
    game_columns: tuple[GameColumn, ...] = ()


def bare_state(
    match: Match, seat: int | None, players: tuple[PlayerView, PlayerView]
) -> dict[str, Any]:
    """What that seat would be sent, for a match that is at no table."""
    state = State(
        id="",
        version=0,
        seat=seat,
        status="playing",
        players=players,
        ready=(False, False),
        rules=match.rules,
        scores=match.scores,
        sheet=match.sheet,
        winner=None,
        bonuses=None,
        final=None,
        ended=None,
        rematch=RematchView(),
        onlookers=(None, None),
        onlooker_key=None,
        shoulder=None,
        turn_seconds=None,
        turn_days=None,
        clock=None,
        timeouts=(0, 0),
        timed_out=None,
        abandon_at=None,
        claim_at=None,
        commitment=commitment(""),
        hand=view(match, seat),
        games=game_views(match),
        game_columns=game_columns(match),
    )
    sent: dict[str, Any] = json.decode(json.encode(state))
    return sent | {"rules": match.rules.as_dict()}


class Presence(Struct, tag="presence", frozen=True):
    seats: tuple[bool, bool]
    watchers: int


class ChatLine(Struct, tag="chat"):
    number: int  # within the table. Recent lines come again on connecting
    channel: Channel
    seat: int | None
    name: str
    guest: bool
    text: str
    mine: bool


class Hint(Struct, tag="hint", omit_defaults=True):
    version: int
    move: str
    stand_in: bool = False  # it is `medium`'s, because the search did not answer in time
    reason: str = ""  # a sentence, if it was asked for


class Receipt(Struct, tag="receipt"):
    """The entropy that the server holds for this seat and shuffle. An earlier one stands."""

    commitment: str
    entropy: str


class Error(Struct, tag="error", omit_defaults=True):
    code: str
    message: str
    id: str | None = None


class Pong(Struct, tag="pong"):
    pass


class LobbyChanged(Struct, tag="lobby"):
    pass


class SectionChanged(Struct, tag="section"):
    """For the site's own pages. A number stands for that line of the section as last sent."""

    name: str
    lines: list[str | int]


class EntrantView(Struct, frozen=True, omit_defaults=True):
    name: str
    guest: bool
    withdrawn: bool
    bot: str | None = None  # the computer's level
    left: str | None = None  # how they left a tournament: withdrawal, no_show or removed


class PairingView(Struct, frozen=True, omit_defaults=True):
    table: str | None
    players: tuple[int, int | None]  # by seat, as are the scores
    result: formats.Result | None
    winner: int | None
    scores: Pair
    corrected: bool = False
    # Where the table has only one hand:
    dealer: int | UnsetType = UNSET
    outcome: str | UnsetType | None = UNSET


class Verdict(Struct, frozen=True):
    result: formats.Result | None
    winner: int | None
    scores: Pair


class Correction(Struct, frozen=True):
    at: datetime
    table: str
    before: Verdict
    after: Verdict


class TournamentView(Struct, frozen=True):
    open: bool
    rated: bool
    all_at_once: bool
    wait_seconds: int
    round: int  # how many have begun
    total_rounds: int  # before the start, as it would be with those who have joined
    may_join: bool  # whether a newcomer still may
    resume_at: datetime | None  # when the pause lapses, once it holds a round back
    left: str | None  # how the viewer left, if they did


class EventEnding(Struct, frozen=True):
    by: str  # withdrawal, resign, forfeit, abandoned, admin, organiser or no_pairing
    players: tuple[int, ...]  # whose doing it was


class EventRematch(Struct, frozen=True):
    event: str
    players: tuple[int, ...]  # of this event, who have their places in that one
    started: bool


class EventState(Struct, tag="event", omit_defaults=True):
    id: str
    format: str
    name: str
    status: Literal["waiting", "playing", "finished"]
    version: int
    player: int | None  # the viewer's number
    organiser: bool  # whether the viewer is
    tables: tuple[str, ...]  # the viewer's unfinished ones
    places: int
    sides: tuple[int, ...]  # by player
    players: tuple[EntrantView | None, ...]  # up to the last place taken; None for a free one
    rules: dict[str, object]
    spectators: Spectators
    turn_seconds: int | None
    turn_days: int | None
    claims: bool
    rounds: tuple[tuple[PairingView, ...], ...]
    sheet: list[tuple[int, ...]]  # what each round that counts gave to each player
    standings: tuple[formats.Standing, ...]
    bonuses: formats.Bonuses | None
    ended: EventEnding | None  # if it was cut short
    annulled: bool
    rematch: EventRematch | None
    tournament: TournamentView | None = None
    seeds: tuple[int, ...] = ()
    corrections: tuple[Correction, ...] = ()
    paused: bool = False


class EventChatLine(Struct, tag="chat"):
    number: int
    channel: Channel
    player: int | None
    name: str
    guest: bool
    text: str
    mine: bool
