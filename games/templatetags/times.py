"""Moments that `static/js/times.js` rewrites in the reader's own time zone."""

from datetime import UTC, datetime

from django import template
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()

# Django's format for each of the script's styles. It shows only where the script does not run.
FORMATS = {
    "date": "SHORT_DATE_FORMAT",
    "long-date": "DATE_FORMAT",
    "datetime": "SHORT_DATETIME_FORMAT",
    "time": "TIME_FORMAT",
    "ago": "SHORT_DATETIME_FORMAT",
}


@register.filter
def local_time(moment: datetime | None, style: str = "datetime") -> SafeString:
    if not moment:
        return SafeString()
    moment = moment.astimezone(UTC)
    text = date_format(moment, FORMATS[style]) + ("" if style.endswith("date") else " UTC")
    stamp = moment.isoformat(timespec="seconds")
    return format_html('<time datetime="{}" data-style="{}">{}</time>', stamp, style, text)
