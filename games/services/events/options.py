"""What the maker of an event chooses. It is fixed from then on."""

import unicodedata
from dataclasses import dataclass, field, fields, replace
from datetime import timedelta
from typing import Any

from django.utils.translation import gettext as _

from games.bots import LEVELS
from games.engine import Rules
from games.engine.errors import quoted
from games.formats import FORMATS, TOURNAMENTS
from games.formats.swiss import MOST_ROUNDS
from games.protocol import Spectators
from games.refusals import Refusal
from games.services.tables.options import (
    BadField,
    TableOptions,
    one_of,
    parse_options,
    require_within,
)

MOST_NAME_CHARACTERS = 60
USUAL_TURN_SECONDS = 60
USUAL_WAIT = timedelta(minutes=5)
USUAL_LEAGUE = timedelta(days=42)
WAIT_SECONDS = (5, 90 * 24 * 3600)


@dataclass(frozen=True, slots=True)
class EventOptions:
    format: str
    name: str = ""
    rules: Rules = field(default_factory=Rules)
    spectators: Spectators = "anyone"
    turn_seconds: int | None = None
    turn_days: int | None = None
    claims: bool = False
    # For tournaments:
    rated: bool = False
    open: bool = False  # anyone may join, with no invite
    rounds: int | None = None
    all_at_once: bool = False
    wait_seconds: int | None = None

    @property
    def is_tournament(self) -> bool:
        return self.format in TOURNAMENTS

    def completed(self) -> "EventOptions":
        """Checked, and with the clock and the wait that a tournament cannot do without."""
        if not isinstance(self.format, str) or self.format not in FORMATS:
            raise BadField("format", one_of(tuple(FORMATS)))
        self._check_name()
        if not self.is_tournament:
            self._check_one_table()
            self.for_table(None).check()
            return self
        self._check_tournament()
        has_no_clock = self.turn_seconds is None and self.turn_days is None
        options = replace(self, turn_seconds=USUAL_TURN_SECONDS) if has_no_clock else self
        replace(options.for_table(None), open=self.open).check()
        usual = USUAL_LEAGUE if self.all_at_once else timedelta(self.turn_days or 0) or USUAL_WAIT
        return replace(options, wait_seconds=self.wait_seconds or int(usual.total_seconds()))

    def for_table(self, bot: str | None) -> TableOptions:
        return TableOptions(
            rules=FORMATS[self.format].table_rules(self.rules),
            spectators=self.spectators,
            turn_seconds=self.turn_seconds,
            turn_days=self.turn_days,
            claims=self.claims,
            rated=self.rated,
            bot=bot,
        )

    def _check_name(self) -> None:
        if not isinstance(self.name, str):
            raise BadField("name", _("This must be text."))
        if len(self.name) > MOST_NAME_CHARACTERS:
            reason = _("A name may have at most %(most)s characters.")
            raise BadField("name", reason % {"most": MOST_NAME_CHARACTERS})
        if any(unicodedata.category(each) in ("Cc", "Cs", "Zl", "Zp") for each in self.name):
            raise BadField("name", _("A name must be one line of plain text."))

    def _check_one_table(self) -> None:
        for key in ("hands", "hollywood"):
            if getattr(self.rules, key):
                reason = _("Three or four players play to a target, so %(key)s cannot be used.")
                raise BadField("rules", reason % {"key": key})
        if self.rated is not False:
            raise BadField("rated", _("A game of three or four is never rated."))
        for name in ("open", "rounds", "all_at_once", "wait_seconds"):
            if getattr(self, name) is not getattr(EventOptions(self.format), name):
                raise BadField(name, _("This is only for tournaments."))

    def _check_tournament(self) -> None:
        reason = _("There may be from %(least)s to %(most)s rounds.")
        require_within("rounds", self.rounds, (1, MOST_ROUNDS), reason)
        if self.rounds and self.format != "swiss":
            raise BadField("rounds", _("Only a Swiss has a choice of rounds."))
        if not isinstance(self.all_at_once, bool):
            raise BadField("all_at_once", _("This must be true or false."))
        if self.all_at_once and self.format != "round_robin":
            raise BadField("all_at_once", _("Only a round robin can be played as a league."))
        reason = _("The wait may be from %(least)s to %(most)s whole seconds, which is 90 days.")
        require_within("wait_seconds", self.wait_seconds, WAIT_SECONDS, reason)
        if self.rules.hands and self.format == "knockout":
            reason = _("A knockout needs a winner, and a fixed number of hands allows a draw.")
            raise BadField("rules", reason)


def parse_event(given: dict[str, Any]) -> tuple[EventOptions, list[str], int | None]:
    """The arguments of `create_event`, from JSON. It checks their values."""
    chosen = {
        known.name: given[known.name] for known in fields(EventOptions) if known.name in given
    }
    for name in given.keys() - {*chosen, "computers", "play"}:
        raise BadField(quoted(name), _("An event has no such field."))
    title, plays = "" if given.get("name") is None else given["name"], given.get("play", True)
    if not isinstance(plays, bool):
        raise BadField("play", _("This must be true or false."))
    chosen |= {
        "format": given.get("format", ""),
        "name": title.strip() if isinstance(title, str) else title,
        "rules": parse_options({"rules": given.get("rules", {})}).rules,
    }
    computers = [] if given.get("computers") is None else given["computers"]
    return EventOptions(**chosen), computers, 0 if plays else None


def places_for_computers(options: EventOptions, levels: list[str]) -> tuple[int, ...]:
    if not isinstance(levels, list) or any(level not in LEVELS for level in levels):
        reason = _("This must be a list of levels: %(choices)s.")
        raise BadField("computers", reason % {"choices": ", ".join(LEVELS)})
    if levels and options.is_tournament:
        raise BadField("computers", _("The computer does not play in tournaments."))
    allowed = FORMATS[options.format].computer_places
    if len(levels) not in allowed:
        message = _("Too many computers: they may take at most %(most)s of the places.")
        raise Refusal("too_many_computers", message % {"most": max(allowed)})
    return allowed[len(levels)]
