"""A spectator takes a name in order to chat, without leaving the table."""

from django.http import HttpRequest, JsonResponse
from django.middleware.csrf import get_token
from django.views.decorators.http import require_POST

from games.accounts.repeats import repeatable
from games.pages.visitors import SitDownForm, has_name, visitor_or_new_guest


@require_POST
def take_name(request: HttpRequest) -> JsonResponse:
    form = SitDownForm(request.POST, has_name=has_name(request))
    if not form.is_valid():
        return JsonResponse({"message": form.errors["name"][0]}, status=400)
    visitor_or_new_guest(request, form)
    # Signing in changes the token that the page's other forms carry.
    return repeatable(JsonResponse({"csrf_token": get_token(request)}))
