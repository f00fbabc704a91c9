from channels.routing import URLRouter
from django.urls import path, re_path

from .base import Socket
from .consumers import LobbySocket, TableSocket

sockets = URLRouter(
    [
        path("ws/tables/<str:table_id>/", TableSocket.as_asgi()),
        path("ws/lobby/", LobbySocket.as_asgi()),
        re_path("", Socket.as_asgi()),  # turns everything else away
    ]
)
