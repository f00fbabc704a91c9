"""What the table's and the replay's templates look up."""

from django import template
from django.template import RequestContext

from games.accounts import addresses

register = template.Library()


@register.simple_tag(takes_context=True)
def shared_origin(context: RequestContext) -> str:
    return addresses.shared_origin(context.request)
