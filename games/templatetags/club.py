"""The club's name and logo. Error pages use them too, so nothing here asks the database."""

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import escape

from games.models import Club
from games.pages.club.members_only import is_outsider
from games.services.club import settings

register = template.Library()
register.simple_tag(settings.last_known, name="the_club")


@register.filter
def logo_url(club: Club) -> str:
    version = club.logo_version
    return reverse("club-logo", args=[version]) if version else static("img/logo.svg")


@register.filter
def icon_url(club: Club) -> str:
    version = club.logo_version
    return reverse("club-icon", args=[version]) if version else static("img/apple-touch-icon.png")


@register.filter
def with_club_name(title: str) -> str:
    """For `{% filter %}`, around a title that is already HTML."""
    name = escape(settings.last_known().name)
    is_named = not name or title == name or title.endswith(f" · {name}")
    return title if is_named else f"{title} · {name}"


@register.simple_tag(takes_context=True)
def is_shut_out(context: template.Context) -> bool:
    """So that a page open to outsiders offers no link that would turn them away."""
    request = context.get("request")  # an error page may be drawn without one
    return bool(request and settings.last_known().members_only and is_outsider(request))
