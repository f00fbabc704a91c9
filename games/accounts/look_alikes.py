"""Names that a reader could take for one another, by Unicode's list of confusables (UTS 39)."""

import unicodedata
from functools import cache, lru_cache

from django.conf import settings
from django.utils.translation import gettext, gettext_noop, override

from .names import STAND_IN, name_key

# Nobody who signs up may pass for one of these, in any of the site's languages.
SITE_WORDS = (
    gettext_noop("Computer"),
    gettext_noop("Anonymous"),
    gettext_noop("guest"),
    gettext_noop("You"),
    gettext_noop("Administrator"),
    gettext_noop("Moderator"),
    gettext_noop("Staff"),
    STAND_IN,
    "admin",
    "Gin Rummy",
)


def looks_key(name: str) -> str:
    """Equal for all names that `look_alike`, and for a few more."""
    # Capitals are confusable with other letters than their small forms are, so both are tried.
    return name_key(_skeleton(name_key(_skeleton(name)))).replace("i", "l")


def look_alike(name: str, other: str) -> bool:
    """An l can pass for an I, and an I is an i, but "Ali" is not "All", nor "Ian" "Lan"."""
    if name_key(name) == name_key(other):
        return True
    strokes = zip(_strokes(name), _strokes(other), strict=False)
    return looks_key(name) == looks_key(other) and not any(a.isdisjoint(b) for a, b in strokes)


def is_site_word(name: str) -> bool:
    """Also in the forms that the site writes: "Computer (hard)" and "Anna (guest)"."""
    before, _bracket, inside = unicodedata.normalize("NFKC", name).rstrip(")").partition("(")
    parts = (before.strip(), inside.strip())
    return any(look_alike(part, word) for part in parts for word in _site_words())


@cache
def _site_words() -> set[str]:
    words: set[str] = set()
    for language, _title in settings.LANGUAGES:
        with override(language):
            words.update(map(gettext, SITE_WORDS))
    return words


def _strokes(name: str) -> list[set[str]]:
    """For each letter like i or l: which of the two it is, and whether it is a bare stroke."""
    letters = [each for each in unicodedata.normalize("NFKD", name) if looks_key(each) == "l"]
    return [
        {_skeleton(each.casefold())} | ({"stroke"} if _skeleton(each) == "l" else set())
        for each in letters
    ]


def _skeleton(text: str) -> str:
    return "".join(map(_prototype, unicodedata.normalize("NFKD", text)))


@lru_cache(4096)
def _prototype(char: str) -> str:
    """The library lists all of a prototype's look-alikes, and for each of those the prototype."""
    alike = _confusables(char)
    if len(alike) != 1:
        return char
    (other,) = alike
    return other if len(other) > 1 or len(_confusables(other)) > 1 else min(char, other)


def _confusables(char: str) -> list[str]:
    from confusable_homoglyphs.confusables import is_confusable  # slow to import

    return [each["c"] for found in is_confusable(char) or () for each in found["homoglyphs"]]
