"""JSON from outside, within the nesting limit."""

import re
from itertools import accumulate
from typing import TypeVar

import msgspec
from django.conf import settings
from django.utils.translation import gettext as _

T = TypeVar("T")

# A string with no closing quote runs to the end, so the scan never goes back over it.
_NOT_BRACKETS = re.compile(rb'"(?:[^"\\]|\\.?)*+"?|[^\[\]{}"]++', re.DOTALL)


class BadJson(ValueError):
    pass


def decode(decoder: msgspec.json.Decoder[T], content: bytes) -> T:
    most = settings.JSON_DEPTH
    if content.count(b"[") + content.count(b"{") > most and _depth(content) > most:
        raise BadJson(_("The JSON may nest at most %(most)s deep.") % {"most": most})
    try:
        return decoder.decode(content)
    except (msgspec.MsgspecError, UnicodeDecodeError, RecursionError) as error:
        raise BadJson(_("The JSON cannot be read: %(cause)s.") % {"cause": error}) from None


def _depth(content: bytes) -> int:
    brackets = _NOT_BRACKETS.sub(b"", content)
    return max(accumulate(1 if bracket in b"[{" else -1 for bracket in brackets), default=0)
