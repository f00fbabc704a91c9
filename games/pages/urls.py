from django.urls import path
from django.views.i18n import JavaScriptCatalog, set_language

from . import chat, home_screen, invites, lobby, rules, tables

urlpatterns = [
    path("", lobby.home, name="lobby"),
    path("lobby/lists/", lobby.lists, name="lobby-lists"),
    path("new/", tables.new_table, name="new-table"),
    path("t/<str:table_id>/", tables.show_table, name="table"),
    path("t/<str:table_id>/cancel/", tables.cancel, name="cancel-table"),
    path("t/<str:table_id>/join/", invites.sit_down, name="sit-down"),
    path("t/<str:table_id>/join/<str:invite>/", invites.sit_down, name="invite"),
    path("chat/name/", chat.take_name, name="take-name"),
    path("rules/", rules.how_to_play, name="rules"),
    path("manifest.webmanifest", home_screen.manifest, name="manifest"),
    path("favicon.ico", home_screen.icon, {"name": "favicon.ico"}),
    path("apple-touch-icon.png", home_screen.icon, {"name": "apple-touch-icon.png"}),
    path("language/", set_language, name="set_language"),
    # Naming a package keeps the admin site's strings out of every player's download.
    path("catalog.js", JavaScriptCatalog.as_view(packages=["games"]), name="javascript-catalog"),
]
