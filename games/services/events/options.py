"""What the maker of an event chooses. It is fixed from then on."""

import unicodedata
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from games.bots import LEVELS
from games.engine import Rules
from games.engine.errors import quoted
from games.formats import FORMATS
from games.protocol import Spectators
from games.refusals import Refusal
from games.services.tables.options import BadField, TableOptions, one_of, parse_options

MOST_NAME_CHARACTERS = 60
AS_FOR_A_TABLE = {"rules", "spectators", "turn_seconds", "rated"}
# With the only value that each may have elsewhere.
FOR_TOURNAMENTS = {"play": True, "rounds": None, "all_at_once": False, "wait_seconds": None}


@dataclass(frozen=True, slots=True)
class EventOptions:
    format: str
    name: str = ""
    rules: Rules = field(default_factory=Rules)
    spectators: Spectators = "anyone"
    turn_seconds: int | None = None

    def check(self) -> None:
        if not isinstance(self.format, str) or self.format not in FORMATS:
            raise BadField("format", one_of(tuple(FORMATS)))
        if not isinstance(self.name, str):
            raise BadField("name", _("This must be text."))
        if len(self.name) > MOST_NAME_CHARACTERS:
            reason = _("A name may have at most %(most)s characters.")
            raise BadField("name", reason % {"most": MOST_NAME_CHARACTERS})
        if any(unicodedata.category(each) in ("Cc", "Cs", "Zl", "Zp") for each in self.name):
            raise BadField("name", _("A name must be one line of plain text."))
        for key in ("hands", "hollywood"):
            if getattr(self.rules, key):
                reason = _("Three or four players play to a target, so %(key)s cannot be used.")
                raise BadField("rules", reason % {"key": key})
        self.for_table(None).check()

    def for_table(self, bot: str | None) -> TableOptions:
        rules = FORMATS[self.format].table_rules(self.rules)
        return TableOptions(rules, False, self.spectators, self.turn_seconds, False, bot)


def parse_event(given: dict[str, Any]) -> tuple[EventOptions, list[str]]:
    """The options and the computers' levels, from JSON. `create_event` checks their values."""
    known = {"format", "name", "computers", *AS_FOR_A_TABLE, *FOR_TOURNAMENTS}
    for name in given.keys() - known:
        raise BadField(quoted(name), _("An event has no such field."))
    table = parse_options({name: given[name] for name in given.keys() & AS_FOR_A_TABLE})
    title = "" if given.get("name") is None else given["name"]
    options = EventOptions(
        given.get("format", ""),
        title.strip() if isinstance(title, str) else title,
        table.rules,
        table.spectators,
        table.turn_seconds,
    )
    options.check()
    if table.rated is not False:
        raise BadField("rated", _("A game of three or four is never rated."))
    for name, only in FOR_TOURNAMENTS.items():
        if given.get(name, only) is not only:
            raise BadField(name, _("This is only for tournaments."))
    return options, [] if given.get("computers") is None else given["computers"]


def places_for_computers(options: EventOptions, levels: list[str]) -> tuple[int, ...]:
    if not isinstance(levels, list) or any(level not in LEVELS for level in levels):
        reason = _("This must be a list of levels: %(choices)s.")
        raise BadField("computers", reason % {"choices": ", ".join(LEVELS)})
    allowed = FORMATS[options.format].computer_places
    if len(levels) not in allowed:
        message = _("Too many computers: they may take at most %(most)s of the places.")
        raise Refusal("too_many_computers", message % {"most": max(allowed)})
    return allowed[len(levels)]
