"""What a browser needs to keep the site on a home screen or in a tab."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.services.club import settings
from games.services.club.logos import FELT, ICON_SIZE

ICONS = [("icon-192", 192, "any"), ("icon-512", 512, "any"), ("icon-maskable", 512, "maskable")]


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    home, club = reverse("lobby"), settings.current()
    content = {
        "id": home,
        "name": club.title,
        "description": _("Gin Rummy with a friend, one link away"),
        "lang": get_language(),
        "start_url": home,
        "scope": home,
        "display": "standalone",
        "theme_color": FELT,
        "background_color": FELT,
        "icons": [
            {"src": address, "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
            for address, size, purpose in _icons(club.logo_version)
        ],
        "shortcuts": [{"name": _("New table"), "url": reverse("new-table")}],
    }
    return JsonResponse(content, content_type="application/manifest+json")


def _icons(logo_version: str) -> list[tuple[str, int, str]]:
    if logo_version:
        address = reverse("club-icon", args=[logo_version])
        return [(address, ICON_SIZE, purpose) for purpose in ("any", "maskable")]
    return [(static(f"img/{name}.png"), size, purpose) for name, size, purpose in ICONS]


@require_safe
def icon(request: HttpRequest, name: str) -> HttpResponse:
    """Browsers ask at the root for pages that name no icon: the admin's, and plain text."""
    return redirect(static(f"img/{name}"))
