import segno
from django import template
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.simple_tag
def qr_code(url: str) -> SafeString:
    """An inline SVG that fills its parent. It holds only squares, none of the link's text."""
    code = segno.make_qr(url, error="l")
    return mark_safe(code.svg_inline(omitsize=True, dark="#000", light="#fff"))
