"""Finding users by a part of their name. SQLite's own LIKE folds the case of ASCII alone."""

import re
import unicodedata
from collections import defaultdict
from functools import cache

from django.db.models import Q, QuerySet

from .models import User
from .names import MAX_NAME_LENGTH, name_key, tidy_name

_LAST_CASED = 0x1E943  # Adlam's last small letter
_APOSTROPHES = "'\u2018\u2019\u02bc"  # a phone or a word processor curls the typed one


def users_named(part: str, *, whole: bool = False, words: bool = False) -> QuerySet[User]:
    """In any case, and with or without accents: "janis" finds "JĀNIS".

    With `words`, the part must be whole words of the name.
    """
    typed, key = tidy_name(part), name_key(part)
    if not key or len(typed) > MAX_NAME_LENGTH:
        return User.objects.none()
    pattern = "".join(map(_any_form, typed))
    if words:
        return User.objects.filter(name__regex=f"(^|[ -]){pattern}([ -]|$)")
    by_name = Q(name__regex=f"^{pattern}$" if whole else pattern)
    by_key = Q(username_key=key) if whole else Q(username_key__contains=key)
    return User.objects.filter(by_name | by_key & Q(is_guest=False))


def _any_form(char: str) -> str:
    forms = _APOSTROPHES if char in _APOSTROPHES else _forms().get(_bare(char), "")
    return f"[{forms}]" if char in forms else re.escape(char)


def _bare(char: str) -> str:
    return unicodedata.normalize("NFD", char)[0].upper().casefold()


@cache
def _forms() -> dict[str, str]:
    forms: dict[str, str] = defaultdict(str)
    for char in map(chr, range(_LAST_CASED + 1)):
        if unicodedata.category(char) in {"Lu", "Ll", "Lt"}:
            forms[_bare(char)] += char
    return dict(forms)
