"""What the table's and the replay's templates look up."""

from django import template
from django.template import RequestContext

from games.accounts import addresses
from games.models import Match
from games.services.tables.table import Table

register = template.Library()


@register.simple_tag(takes_context=True)
def shared_origin(context: RequestContext) -> str:
    return addresses.shared_origin(context.request)


@register.filter
def is_annulled(table: Table) -> bool:
    return table.match.is_over and Match.objects.filter(pk=table.id, annulled=True).exists()
