"""A match in a line."""

from django.utils.html import format_html_join

from games.engine import BadRules, parse_rules
from games.models import Match
from games.pages.presets import name_of
from games.services.history.archive import labels_of


def versus(match: Match) -> str:
    return format_html_join(" – ", "<bdi>{}</bdi>", ((name,) for name in labels_of(match) if name))


def score(match: Match) -> str:
    return " : ".join(str(seat.score) for seat in match.seats.all())


def rules_name(match: Match) -> str:
    try:
        return name_of(parse_rules(match.rules))
    except BadRules:
        return "?"
