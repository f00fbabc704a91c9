from django import template

from games.accounts.models import User
from games.models import Seek
from games.services.playing import seeking

register = template.Library()


@register.simple_tag
def seek_of(user: object) -> Seek | None:
    return seeking.seek_of(user.pk) if isinstance(user, User) else None


@register.simple_tag
def seconds_to_come() -> int:
    return seeking.COMES_WITHIN.seconds
