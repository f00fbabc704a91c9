"""Finding matches by an id, a name or two names, however they are typed or pasted.

A name may itself hold spaces, commas and dashes, so the text is cut at each place where two names
could meet. Cuts that leave two whole names win over those that leave only parts.
"""

import re
from collections.abc import Iterator
from itertools import chain, islice

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import translation

from games.accounts.models import User
from games.accounts.names import name_key, tidy_name
from games.accounts.searching import users_named
from games.bots import LEVELS
from games.models import Match, Seat
from games.services.tables.table import Player

from .spreadsheets import from_cell

MOST_CHARACTERS = 2000  # some dozens of links
LONGEST_NAME = 80  # with its quotes, and the mark of a guest
MOST_CUTS = 40

_WORD = re.compile(r"[a-z0-9]+")
_MARK = re.compile(r"[-\s,;:/&+\u2010-\u2015\u2212]")  # the last are dashes
_VERSUS = re.compile(r" (?:vs?\.?|and|pret|un) ", re.IGNORECASE)


def search(matches: QuerySet[Match], typed: str) -> QuerySet[Match]:
    text = tidy_name(re.sub(r"\s", " ", typed[:MOST_CHARACTERS]))
    if not text:
        return matches
    by_id = Match.objects.filter(pk__in=_WORD.findall(text.lower()))
    if by_id.exists():
        return matches.filter(pk__in=by_id)
    cuts = list(islice(_cuts(text), MOST_CUTS))
    pairs, is_one_name = _pairs(cuts, whole=True), bool(_seats_of(text, whole=True))
    found = pairs if pairs or is_one_name else _pairs(cuts, whole=False)
    if (is_one_name or not pairs) and (alone := _seats_of(text, whole=False)):
        found = [*found, Seat.objects.filter(alone)]
    if not found:
        return matches.none()
    first, *others = (seats.values("match") for seats in found)
    return matches.filter(pk__in=first.union(*others))  # an OR would read every match


def _cuts(text: str) -> Iterator[tuple[str, str]]:
    for between in chain(_VERSUS.finditer(text), _MARK.finditer(text)):
        names = text[: between.start()].strip(), text[between.end() :].strip()
        if all(0 < len(name) <= LONGEST_NAME for name in names):
            yield names


def _pairs(cuts: list[tuple[str, str]], whole: bool) -> list[QuerySet[Seat]]:
    """For each cut that names two players, the seats of one that face the other."""
    facing = Seat.objects.filter(match=OuterRef("match")).exclude(number=OuterRef("number"))
    return [
        Seat.objects.filter(first, Exists(facing.filter(second)))
        for one, other in cuts
        if (first := _seats_of(one, whole)) and (second := _seats_of(other, whole))
    ]


def _seats_of(typed: str, whole: bool) -> Q:
    """Empty if it names nobody. Any of the site's languages may have worded it."""
    users, seats = User.objects.none(), Q()
    for name in {typed, from_cell(typed), from_cell(typed.strip(" ,;"))}:
        users |= users_named(name, whole=whole)
        for language, _ in settings.LANGUAGES:
            with translation.override(language):
                if guest := _guests_name(name):
                    users |= users_named(guest, whole=whole).filter(is_guest=True)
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
