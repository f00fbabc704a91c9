"""The admin site. An admin may be a player too, so nothing here shows a hand in play."""

from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from . import blocks, club, events, log, matches, puzzles, reports, sign_in_locks  # noqa: F401  (each registers its pages)

admin.site.site_header = admin.site.site_title = _("Gin Rummy records")
admin.site.index_title = _("The club today")
admin.site.enable_nav_sidebar = False  # the header links the pages, and lists need the room
