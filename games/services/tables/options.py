"""What the maker of a table chooses. It is fixed from then on."""

from dataclasses import dataclass, field, fields
from datetime import timedelta
from typing import Any, get_args

from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from games.bots import LEVELS
from games.engine import BadRules, Rules, parse_rules
from games.engine.errors import quoted
from games.protocol import Spectators
from games.refusals import Refusal

TURN_SECONDS = (5, 600)
TURN_DAYS = (1, 14)
LEVEL_NAMES = {
    "easy": pgettext_lazy("computer", "easy"),
    "medium": pgettext_lazy("computer", "medium"),
    "hard": pgettext_lazy("computer", "hard"),
}


class BadField(Refusal):
    def __init__(self, name: str, reason: str) -> None:
        super().__init__("bad_field", f"{name}: {reason}")
        self.field = name
        self.reason = reason


@dataclass(frozen=True, slots=True)
class TableOptions:
    rules: Rules = field(default_factory=Rules)
    open: bool = False
    spectators: Spectators = "anyone"
    turn_seconds: int | None = None
    rated: bool = False
    bot: str | None = None
    turn_days: int | None = None
    claims: bool = False

    @property
    def turn_time(self) -> timedelta | None:
        """None with no clock."""
        return timedelta(self.turn_days or 0, self.turn_seconds or 0) or None

    def check(self) -> None:
        for name in ("open", "rated", "claims"):
            if not isinstance(getattr(self, name), bool):
                raise BadField(name, _("This must be true or false."))
        if self.spectators not in get_args(Spectators):
            raise BadField("spectators", one_of(get_args(Spectators)))
        reason = _("A turn may take from %(least)s to %(most)s whole seconds.")
        require_within("turn_seconds", self.turn_seconds, TURN_SECONDS, reason)
        reason = _("A turn may take from %(least)s to %(most)s whole days.")
        require_within("turn_days", self.turn_days, TURN_DAYS, reason)
        if self.turn_days and self.turn_seconds:
            raise BadField("turn_days", _("A clock counts either seconds or days."))
        if self.claims and not self.turn_seconds:
            raise BadField("claims", _("Claiming a win needs a clock in seconds."))
        if self.open and self.spectators != "anyone":
            raise BadField("spectators", _("An open table must let anyone watch."))
        if self.rated and self.turn_time is None:
            raise BadField("rated", _("A rated match needs a clock."))
        if self.bot is not None and self.bot not in LEVELS:
            raise BadField("bot", one_of(LEVELS))
        if self.bot and (self.open or self.rated):
            raise BadField("bot", _("A match against the computer is neither open nor rated."))


def parse_options(given: dict[str, Any]) -> TableOptions:
    """Options from their JSON form. `create_table` checks their values."""
    for name in given.keys() - {known.name for known in fields(TableOptions)}:
        raise BadField(quoted(name), _("A table has no such field."))
    try:
        chosen: dict[str, Any] = {**given, "rules": parse_rules(given.get("rules", {}))}
    except BadRules as error:
        raise BadField("rules", error.translated(_)) from None
    return TableOptions(**chosen)


def require_within(name: str, value: object, bounds: tuple[int, int], reason: str) -> None:
    """For a whole number that may be left out."""
    least, most = bounds
    if value is not None and not (type(value) is int and least <= value <= most):
        raise BadField(name, reason % {"least": least, "most": most})


def one_of(choices: tuple[str, ...]) -> str:
    return _("This must be one of: %(choices)s.") % {"choices": ", ".join(choices)}
