from typing import Any

from django import template

from games.admin.overview import overview

register = template.Library()
register.inclusion_tag("admin/_overview.html", name="club_overview")(overview)

MOST_USED = ("Match", "Event", "Report", "User", "Club", "LogEntry")


@register.filter
def admin_pages(apps: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The lists that this reader may open, whatever app each is from."""
    pages = {page["object_name"]: page for app in apps for page in app["models"]}
    return [pages[name] for name in dict.fromkeys([*MOST_USED, *pages]) if name in pages]
