from django import template

from games.admin.overview import overview

register = template.Library()
register.inclusion_tag("admin/_overview.html", name="club_overview")(overview)
