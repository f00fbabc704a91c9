from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from games.pages.presets import name_of
from games.services.club.ratings import shown

register = template.Library()
register.filter("preset_name", name_of)
register.filter("rating", shown)


@register.filter
def player(someone: object) -> SafeString:
    """A name with its guest badge, to stand inside a translated sentence."""
    return mark_safe(render_to_string("_player.html", {"player": someone}).strip())


@register.filter
def code(text: str) -> SafeString:
    return format_html("<code>{}</code>", text)
