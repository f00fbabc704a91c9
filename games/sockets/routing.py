from channels.routing import URLRouter
from django.urls import path, re_path

from games.pages.club.regulars import REGULARS_SECTIONS
from games.pages.playing.lobby import HOME_SECTIONS, WATCH_SECTIONS
from games.pages.tournament.sections import ON_PAGE, ON_PROJECTOR
from games.runtime.live_pages import OlderPage
from games.runtime.runtime import Runtime

from .base import Socket
from .consumers import EventSocket, PageSocket, TableSocket, TournamentPageSocket


def socket_routes(runtime: Runtime) -> URLRouter:
    both = [*HOME_SECTIONS, *WATCH_SECTIONS]
    return URLRouter(
        [
            path("ws/tables/<str:table_id>/", TableSocket.as_asgi(runtime=runtime)),
            path("ws/events/<str:event_id>/", EventSocket.as_asgi(runtime=runtime)),
            path("ws/pages/home/", PageSocket.as_asgi(runtime=runtime, sections=HOME_SECTIONS)),
            path(
                "ws/pages/regulars/",
                PageSocket.as_asgi(runtime=runtime, sections=REGULARS_SECTIONS),
            ),
            path("ws/pages/watch/", PageSocket.as_asgi(runtime=runtime, sections=WATCH_SECTIONS)),
            path(
                "ws/pages/events/<str:event_id>/",
                TournamentPageSocket.as_asgi(runtime=runtime, names=ON_PAGE),
            ),
            path(
                "ws/pages/events/<str:event_id>/projector/",
                TournamentPageSocket.as_asgi(runtime=runtime, names=ON_PROJECTOR),
            ),
            path("ws/lobby/", PageSocket.as_asgi(runtime=runtime, sections=both, kind=OlderPage)),
            re_path("", Socket.as_asgi(runtime=runtime)),  # turns everything else away
        ]
    )
