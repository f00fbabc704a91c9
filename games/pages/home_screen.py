"""What a browser needs to keep the site on a home screen or in a tab."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

FELT = "#14513f"  # --felt in tokens.css
ICONS = [("icon-192", 192, "any"), ("icon-512", 512, "any"), ("icon-maskable", 512, "maskable")]


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    home = reverse("lobby")
    content = {
        "id": home,
        "name": _("Gin Rummy"),
        "description": _("Gin Rummy with a friend, one link away"),
        "lang": get_language(),
        "start_url": home,
        "scope": home,
        "display": "standalone",
        "theme_color": FELT,
        "background_color": FELT,
        "icons": [
            {
                "src": static(f"img/{name}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for name, size, purpose in ICONS
        ],
        "shortcuts": [{"name": _("New table"), "url": reverse("new-table")}],
    }
    return JsonResponse(content, content_type="application/manifest+json")


@require_safe
def icon(request: HttpRequest, name: str) -> HttpResponse:
    """Browsers ask at the root for pages that name no icon: the admin's, and plain text."""
    return redirect(static(f"img/{name}"))
