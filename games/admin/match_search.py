"""Finding matches and events by an id, a name or two names, however they are typed or pasted.

A name may itself hold spaces, commas and dashes, so the text is cut at each place where two names
could meet. Cuts that leave two whole names win over those that leave only parts.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, takewhile
from typing import Any, Literal, TypeVar

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import translation

from games.accounts.models import User
from games.accounts.names import name_key, tidy_name
from games.accounts.searching import users_named
from games.bots import LEVELS
from games.models import Entrant, Event, Match, Seat
from games.services.tables.table import Player

from .spreadsheets import from_cell

MOST_CHARACTERS = 2000  # some dozens of links
LONGEST_NAME = 80  # with its quotes, and the mark of a guest
MOST_CUTS = 40
MOST_PLAYERS = 4

Game = TypeVar("Game", Match, Event)
Fit = Literal["whole", "words", "part"]  # how much of a name the typed text is

_WORD = re.compile(r"[a-z0-9]+")
_MARK = re.compile(r"[-\s,;:/&+\u2010-\u2015\u2212]")  # the last are dashes
_LIST_MARK = re.compile(r" [-&\u2013] |, ")
_VERSUS = re.compile(r" (?:vs?\.?|and|pret|un) ", re.IGNORECASE)


def search(games: QuerySet[Game], typed: str) -> QuerySet[Game]:
    text = tidy_name(re.sub(r"\s", " ", typed[:MOST_CHARACTERS]))
    if not text:
        return games
    if ids := _by_id(games.model, possible_ids(text)):
        return games.filter(pk__in=ids)
    places, game = (Seat.objects, "match") if games.model is Match else (Entrant.objects, "event")

    def together(groups: Iterable[Sequence[str]], fit: Fit) -> list[QuerySet[Any]]:
        """For each group that names players, the places of its first in games with the rest."""
        beside = places.filter(**{game: OuterRef(game)}).exclude(number=OuterRef("number"))
        found = []
        for names in groups:
            named = list(takewhile(bool, (_seats_of(name, fit) for name in names)))
            if len(named) == len(names):
                rest = (Exists(beside.filter(other)) for other in named[1:])
                found.append(places.filter(named[0], *rest))
        return found

    cuts: list[Sequence[str]] = list(islice(_cuts(text), MOST_CUTS))
    if games.model is Event:
        cuts += _longer_lists(text)
    is_one_name = bool(_seats_of(text, "whole"))
    # "Mary Ann" is also Mary Lee against Ann, but is not taken for Maryam against Anna.
    pairs = together(cuts, "words" if is_one_name else "whole")
    found: list[QuerySet[Any]] = pairs if pairs or is_one_name else together(cuts, "part")
    if (is_one_name or not pairs) and (alone := _seats_of(text, "part")):
        found = [*found, places.filter(alone)]
    keys: list[QuerySet[Any, Any]] = [each.values(game) for each in found]
    if games.model is Event:
        # SQLite's own `icontains` knows only the ASCII letters.
        called = Q(name__iregex=re.escape(text[:LONGEST_NAME]))
        keys.append(Event.objects.filter(called | Q(organiser__in=users_named(text))).values("pk"))
    if not keys:
        return games.none()
    return games.filter(pk__in=keys[0].union(*keys[1:]))  # an OR would read every match


def possible_ids(text: str) -> list[str]:
    return _WORD.findall(text[:MOST_CHARACTERS].lower())


def _by_id(model: type[Match | Event], words: list[str]) -> list[str]:
    """An event's id finds its tables, and a table's id its event."""
    if model is Match:
        found = Match.objects.filter(Q(pk__in=words) | Q(event__in=words))
        return list(found.values_list("pk", flat=True))
    of_tables = Match.objects.filter(pk__in=words).values("event")
    events = Event.objects.filter(Q(pk__in=words) | Q(pk__in=of_tables))
    return list(events.values_list("pk", flat=True))


def _longer_lists(text: str) -> list[list[str]]:
    """Three or four names, as the list of events shows them or with only spaces between."""
    lists = (_LIST_MARK.split(text), text.split())
    return [names for names in lists if 2 < len(names) <= MOST_PLAYERS and all(names)]


def _cuts(text: str) -> Iterator[tuple[str, str]]:
    for between in chain(_VERSUS.finditer(text), _MARK.finditer(text)):
        names = text[: between.start()].strip(), text[between.end() :].strip()
        if all(0 < len(name) <= LONGEST_NAME for name in names):
            yield names


def _seats_of(typed: str, fit: Fit) -> Q:
    """Empty if it names nobody. Any of the site's languages may have worded it."""
    how = {"whole": fit == "whole", "words": fit == "words"}
    users, seats = User.objects.none(), Q()
    for name in {typed, from_cell(typed), from_cell(typed.strip(" ,;"))}:
        users |= users_named(name, **how)
        for language, _ in settings.LANGUAGES:
            with translation.override(language):
                if guest := _guests_name(name):
                    users |= users_named(guest, **how).filter(is_guest=True)
                seats |= _seats_with_no_user(name)
    return seats | Q(user__in=users) if users.exists() else seats


def _guests_name(label: str) -> str:
    before, after = Player(None, "\0", is_guest=True).label.split("\0")
    pattern = rf"{re.escape(before.strip())}(.+){re.escape(after.strip())}"
    return found[1] if (found := re.fullmatch(pattern, label, re.IGNORECASE)) else ""


def _seats_with_no_user(name: str) -> Q:
    """The computer's, at one level or at any, and those of deleted accounts."""
    key = name_key(name)
    if key == name_key(Player.of(None).label):
        return Q(user=None, bot="")
    labels = {level: name_key(Player.computer(level).label) for level in LEVELS}
    levels = [level for level, label in labels.items() if key in (label, label.split(" (")[0])]
    return Q(user=None, bot__in=levels) if levels else Q()
