from django.urls import path
from django.views.i18n import JavaScriptCatalog

from . import home_screen, own_data
from .club import challenges, front_door, players
from .history import replays, reviews
from .notices import browser, choosing
from .playing import events, joining, lobby, new_tournament, tables
from .rules import how_to_play
from .tournament import acts
from .tournament import views as tournament

urlpatterns = [
    path("", lobby.home, name="lobby"),
    path("lobby/lists/", lobby.lists, name="lobby-lists"),
    path("computer/", tables.play_computer, name="play-computer"),
    path("new/", tables.new_table, name="new-table"),
    path("new/tournament/", new_tournament.new_tournament, name="new-tournament"),
    path("new/tournament/plan/", new_tournament.plan, name="tournament-plan"),
    path("t/<str:table_id>/", tables.show_table, name="table"),
    path("t/<str:table_id>/cancel/", tables.cancel, name="cancel-table"),
    path("t/<str:table_id>/join/", joining.sit_down, name="sit-down"),
    path("t/<str:table_id>/join/<str:invite>/", joining.sit_down, name="invite"),
    path("t/<str:table_id>/decline/", challenges.decline, name="decline"),
    path("t/<str:table_id>/tally/", players.tally, name="tally"),
    path("t/<str:table_id>/onlooker/<str:key>/", joining.look_on, name="onlooker"),
    path("t/<str:table_id>/hands/", replays.first_hand, name="replay-match"),
    path("t/<str:table_id>/hands/<int:number>/", replays.show_hand, name="replay"),
    path("t/<str:table_id>/review/", reviews.review, name="review"),
    path("e/<str:event_id>/", events.show_event, name="event"),
    path("e/<str:event_id>/join/<str:invite>/", events.take_place, name="event-invite"),
    path("e/<str:event_id>/join/", events.take_place, name="event-join"),
    path("e/<str:event_id>/projector/", tournament.projector, name="tournament-projector"),
    path("e/<str:event_id>/print/", tournament.printout, name="tournament-print"),
    path("e/<str:event_id>/act/", acts.act, name="tournament-act"),
    path("e/<str:event_id>/place/", events.change_place, name="event-place"),
    path("e/<str:event_id>/computers/", events.seat_computers, name="event-computers"),
    path("e/<str:event_id>/leave/", events.leave_room, name="event-leave"),
    path("e/<str:event_id>/withdraw/", events.withdraw, name="event-withdraw"),
    path("e/<str:event_id>/cancel/", events.cancel, name="event-cancel"),
    path("e/<str:event_id>/again/", events.play_again, name="event-again"),
    path("records/upload/", replays.upload, name="upload-record"),
    path("watch/", lobby.watch, name="watch"),
    path("watch/lists/", lobby.watch_lists, name="watch-lists"),
    path("leaderboard/", players.leaderboard, name="leaderboard"),
    path("players/<int:user_id>/", players.profile, name="profile"),
    path("players/<int:user_id>/challenge/", challenges.send, name="challenge"),
    path("accounts/tokens/", own_data.Tokens.as_view(), name="tokens"),
    path("accounts/tokens/<int:token_id>/revoke/", own_data.RevokeToken.as_view(), name="revoke"),
    path("accounts/export/", own_data.Export.as_view(), name="export"),
    path("accounts/delete/", own_data.DeleteAccount.as_view(), name="delete-account"),
    path("accounts/notices/", choosing.Notices.as_view(), name="notices"),
    path("accounts/notices/mail/", choosing.AskToConfirm.as_view(), name="ask-to-confirm"),
    path("notices/confirm/<str:token>/", choosing.confirm, name="confirm-notices"),
    path("notices/unsubscribe/<slug:key>/", choosing.unsubscribe, name="unsubscribe"),
    path("notices/offer/<slug:moment>/", browser.offer, name="notice-offer"),
    path("notices/decline/", browser.decline_offer, name="decline-notices"),
    path("notices/key/", browser.public_key, name="push-key"),
    path("notices/wanted/", browser.wanted_here, name="wanted-notices"),
    path("notices/subscribe/", browser.subscribe, name="subscribe"),
    path("service-worker.js", browser.service_worker, name="service-worker"),
    path("chat/name/", joining.take_name, name="take-name"),
    path("join/", front_door.join, name="join-club"),
    path("logo/<slug:version>.webp", front_door.logo, {"kind": "picture"}, name="club-logo"),
    path("logo/<slug:version>.png", front_door.logo, {"kind": "icon"}, name="club-icon"),
    path("rules/", how_to_play, name="rules"),
    path("manifest.webmanifest", home_screen.manifest, name="manifest"),
    path("favicon.ico", home_screen.icon, {"name": "favicon.ico"}, name="favicon"),
    path(
        "apple-touch-icon.png",
        home_screen.icon,
        {"name": "apple-touch-icon.png"},
        name="touch-icon",
    ),
    path("language/", browser.set_language, name="set_language"),
    # Naming a package keeps the admin site's strings out of every player's download.
    path("catalog.js", JavaScriptCatalog.as_view(packages=["games"]), name="javascript-catalog"),
]
