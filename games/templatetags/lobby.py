from urllib.parse import urlencode

from django import template
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from games.accounts.avatars import drawn_from
from games.accounts.models import User
from games.pages.presets import goal_of, name_of
from games.services.club import rating_cap
from games.services.club.ratings import shown
from games.services.playing.lobby import Listing, challenges_to
from games.services.playing.seating import seat_kept_for
from games.services.tables.table import Player, Table

register = template.Library()
register.filter("preset_name", name_of)
register.filter("goal", goal_of)
register.filter("rating", shown)


@register.filter
def player(someone: object) -> SafeString:
    """A name with its guest badge, to stand inside a translated sentence."""
    return mark_safe(render_to_string("_player.html", {"player": someone}).strip())


@register.simple_tag
def avatar(someone: User | Player | None = None, face: str = "") -> SafeString:
    """A picture to stand beside a name, and so with no words of its own."""
    drawn, tint = drawn_from(someone.name if someone else face)
    if someone and someone.name:
        face = face or getattr(someone, "bot", "") or someone.avatar or drawn
    picture = '<svg class="avatar tint-{}" aria-hidden="true"><use href="{}#{}"/></svg>'
    return format_html(picture, tint, static("img/avatars.svg"), face) if face else SafeString()


@register.filter
def code(text: str) -> SafeString:
    return format_html("<code>{}</code>", text)


@register.simple_tag(takes_context=True)
def come_back(context: template.Context) -> str:
    """The end of a link to sign in or up, which then leads back to this page with its query."""
    request = context.get("request")  # an error page may be drawn without one
    if "next_query" in context:  # an account page is itself on the way somewhere
        return str(context["next_query"])
    if not (request and request.resolver_match) or request.get_full_path() == "/":
        return ""
    if context.get("is_mine"):  # a guest's own profile ends when they sign in
        return ""
    return "?" + urlencode({"next": request.get_full_path()}, safe="/")


@register.simple_tag
def waiting_challenges(user: object) -> list[Listing]:
    return challenges_to(user) if isinstance(user, User) else []


@register.filter
def is_rating_capped(table: object, viewer: User | None) -> bool:
    """Before the first deal it is a forecast, with the viewer in any free seat."""
    if not isinstance(table, Table) or table.status != "waiting":
        return isinstance(table, Table) and table.rating_capped
    host, other = table.user_ids
    if other is None:
        other = getattr(seat_kept_for(table) or viewer, "pk", None)
    return host != other and rating_cap.is_reached((host, other))
