import segno
from django import template
from django.templatetags.static import static
from django.utils.safestring import SafeString, mark_safe

from games.accounts import addresses

register = template.Library()


@register.simple_tag
def qr_code(url: str) -> SafeString:
    """An inline SVG that fills its parent. It holds only squares, none of the link's text."""
    code = segno.make_qr(url, error="l")
    return mark_safe(code.svg_inline(omitsize=True, dark="#000", light="#fff"))


@register.simple_tag
def qr_picture(url: str) -> str:
    """A `data:` address of a PNG that is large and sturdy enough for a poster."""
    return segno.make_qr(url, error="q").png_data_uri(scale=24)


@register.simple_tag(takes_context=True)
def shared_origin(context: template.Context) -> str:
    return addresses.shared_origin(context["request"])


@register.simple_tag(takes_context=True)
def shared_static(context: template.Context, path: str) -> str:
    """A file's whole address, for a chat app to fetch."""
    return shared_origin(context) + static(path)
