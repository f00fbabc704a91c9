"""House rules and their presets."""

from dataclasses import dataclass, fields
from typing import Any

from .errors import N_, BadRules, quoted


@dataclass(frozen=True, slots=True)
class Rules:
    target: int = 100
    knock_limit: int = 10
    oklahoma: bool = False
    spades_double: bool = False
    gin_bonus: int = 25
    undercut_bonus: int = 25
    big_gin_bonus: int | None = None
    return_upcard: bool = False
    last_chance: bool = False
    open_pile: bool = True
    next_dealer: str = "alternate"
    game_bonus: int = 0
    box_bonus: int = 0
    shutout_bonus: int = 0
    hands: int | None = None  # the match is so many hands, in place of a target
    hollywood: bool = False  # three games are scored at once

    def as_dict(self) -> dict[str, Any]:
        """The JSON form. A later rule is left out while it is off, for readers that predate it."""
        written = {key: getattr(self, key) for key in _DEFAULTS}
        for key in LATER_RULES:
            if written[key] == _DEFAULTS[key]:
                del written[key]
        return written


LATER_RULES = ("hands", "hollywood")  # than the first release
RANGES = {
    "target": (1, 1000),
    "knock_limit": (0, 10),
    "gin_bonus": (0, 100),
    "undercut_bonus": (0, 100),
    "big_gin_bonus": (0, 100),
    "game_bonus": (0, 500),
    "box_bonus": (0, 100),
    "shutout_bonus": (0, 500),
    "hands": (1, 50),
}
NEXT_DEALERS = ("alternate", "winner", "loser")
PRESETS = {
    "classic": Rules(),
    "bonuses": Rules(big_gin_bonus=31, game_bonus=100, box_bonus=25, shutout_bonus=100),
    "oklahoma": Rules(oklahoma=True, spades_double=True, target=150),
    "straight": Rules(knock_limit=0),
    "hollywood": Rules(hollywood=True, game_bonus=100, box_bonus=25, shutout_bonus=100),
}
_DEFAULTS = {rule.name: rule.default for rule in fields(Rules)}


def parse_rules(given: object) -> Rules:
    """Rules from their JSON form. Those left out take their defaults."""
    if not isinstance(given, dict):
        raise BadRules(N_("%(key)s must be an object."), key="rules")
    for key, value in given.items():
        _check(key, value)
    rules = Rules(**given)
    if rules.hollywood and rules.hands:
        template = N_("hollywood cannot go with %(key)s: its three games are played to the target.")
        raise BadRules(template, key="hands")
    return rules


def _check(key: str, value: object) -> None:
    if key not in _DEFAULTS:
        raise BadRules(N_("There is no rule called %(key)s."), key=quoted(key))
    if key in RANGES:
        least, most = RANGES[key]
        is_off = value is None and _DEFAULTS[key] is None
        if not is_off and not (type(value) is int and least <= value <= most):
            template = N_("%(key)s must be a whole number from %(least)s to %(most)s.")
            raise BadRules(template, key=key, least=least, most=most)
    elif key == "next_dealer":
        if value not in NEXT_DEALERS:
            template = N_("%(key)s must be one of: %(choices)s.")
            raise BadRules(template, key=key, choices=", ".join(NEXT_DEALERS))
    elif not isinstance(value, bool):
        raise BadRules(N_("%(key)s must be true or false."), key=key)
