"""Who may see a site that is for members only.

Every active user is a member. That needs no list, because an outsider reaches nothing that makes
a user. A visitor who brings the club's key may look round, and joins by taking a name.
"""

from urllib.parse import urlsplit

from django.utils.translation import gettext_lazy as _

from games.models.club import new_club_key
from games.refusals import Refusal
from games.services.tables.keys import fits

from . import settings

KEY_NAME = "club"  # in an address, in the API, and as a cookie


class MembersOnly(Refusal):
    def __init__(self) -> None:
        message = _("This site is for the club’s members. To join, ask for the club’s link.")
        super().__init__("members_only", message, 403)


def with_club_key(address: str) -> str:
    """An address on this site that also lets a newcomer in. Show it to no outsider."""
    club = settings.current()
    if not club.members_only:
        return address
    parts = urlsplit(address)
    query = "&".join(filter(None, [parts.query, f"{KEY_NAME}={club.key}"]))
    return parts._replace(query=query).geturl()


def admits(key: str) -> bool:
    """Whether a visitor who is not signed in, and brings this key or "", may come in."""
    club = settings.current()
    return not club.members_only or fits(key, club.key)


def require_key(key: object) -> None:
    """Before making a user. A membership lasts, so this is not left to the process's copy."""
    settings.reread()
    if not admits(key if isinstance(key, str) else ""):
        raise MembersOnly


def replace_key() -> None:
    settings.change(key=new_club_key())
