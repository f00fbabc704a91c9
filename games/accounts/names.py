"""What a player may be called, and when two names are the same name."""

import re
import unicodedata
from functools import cache

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, override

STAND_IN = gettext_noop("Player")  # for a guest who has not been asked for a name yet
MAX_NAME_LENGTH = 30
MAX_STACKED_MARKS = 6  # more than any script needs; a taller pile would cover the lines around it

# Controls, surrogates, private use, and line and paragraph breaks.
_REFUSED_CATEGORIES = {"Cc", "Cs", "Co", "Zl", "Zp"}
# The format characters that are part of spelling: the joiners (Persian, Indic scripts, emoji),
# the Mongolian vowel separator, and the tags of flags such as Scotland's.
_SPELLING_FORMATS = re.compile("[\u200c\u200d\u180e\U000e0020-\U000e007f]")
# Letters, marks and symbols that draw nothing: fillers, variation selectors, the empty Braille
# cell, and the ranges that Unicode reserves for more of their kind.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\ufff0-\ufff8\U0001d159\U000e0000-\U000e0fff]"
)
# Keyboards and contact lists add these unseen: direction hints, soft hyphens, BOMs, empty spaces.
_STRAYS = re.compile("[\u00ad\u061c\u200b\u200e\u200f\u2060\ufeff]")


@cache
def stand_in_names() -> set[str]:
    names = set()
    for language, _title in settings.LANGUAGES:
        with override(language):
            names.add(_(STAND_IN))
    return names


def tidy_name(typed: str) -> str:
    """The name as it is stored and shown: composed, trimmed, with single plain spaces."""
    spaced = "".join(
        " " if unicodedata.category(char) == "Zs" else char for char in _STRAYS.sub("", typed)
    )
    return unicodedata.normalize("NFC", re.sub(" +", " ", spaced).strip())


def name_key(name: str) -> str:
    """Equal for names that differ only in case, Unicode form, spacing or unseen characters."""
    seen = "".join(char for char in name if not _is_unseen(char))
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", seen).casefold())
    # Turkish pairs the dotted and dotless i its own way, so all four forms are one letter.
    folded = re.sub("i\u0307+", "i", folded.casefold().replace("ı", "i"))
    return " ".join(unicodedata.normalize("NFKC", folded).split())


def validate_name(name: str, longest: int = MAX_NAME_LENGTH) -> None:
    """Raises ValidationError unless `name`, already tidied, is fit to show to other players."""
    if len(name) > longest:
        raise ValidationError(
            _("This name is too long. The most characters allowed is %(limit)d.")
            % {"limit": longest},
            code="max_length",
        )
    if any(map(_is_refused, name)):
        raise ValidationError(
            _("A name cannot contain control characters or ones that change the text direction."),
            code="control_character",
        )
    if not any(unicodedata.category(char)[0] in "LNPS" and not _is_unseen(char) for char in name):
        raise ValidationError(_("A name needs at least one visible character."), code="invisible")
    classes = "".join(unicodedata.category(char)[0] for char in name if not _is_unseen(char))
    if "M" * (MAX_STACKED_MARKS + 1) in classes:
        raise ValidationError(_("This name has too many accents on one letter."), code="stacked")


def _is_refused(char: str) -> bool:
    category = unicodedata.category(char)
    return category in _REFUSED_CATEGORIES or (
        category == "Cf" and not _SPELLING_FORMATS.match(char)
    )


def _is_unseen(char: str) -> bool:
    return unicodedata.category(char) in {"Cc", "Cf", "Cs"} or bool(_BLANKS.match(char))
