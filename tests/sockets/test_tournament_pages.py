"""The socket that keeps a tournament's page current, on a running site."""

import json

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from ginrummy.serving.websocket import MAX_MESSAGE
from tests.support.player import PATIENCE, Player

FILL = """
from games.accounts.services import create_guest
from games.models import Entrant
users = [create_guest(f"Player {{number}}") for number in range(200)]
Entrant.objects.bulk_create(
    Entrant(event_id={id!r}, number=number, user=user) for number, user in enumerate(users)
)
"""


def follow(site, event, view=""):
    return connect(f"{site.ws_url}/ws/pages/events/{event['id']}/{view}", proxy=None)


def test_it_is_only_for_a_tournament_that_one_may_watch(site):
    host = Player(site.url)
    for fields in ({"format": "three"}, {"format": "swiss", "spectators": "nobody"}):
        event = host.post("events", **fields).json()
        for view in ("", "projector/"):
            with pytest.raises(InvalidStatus):
                follow(site, event, view)


@pytest.mark.slow
def test_a_section_may_be_larger_than_what_a_client_may_send(start_site):
    site = start_site(redis=False)
    host = Player(site.url)
    event = host.post("events", format="swiss", play=False).json()
    site.manage("shell", "-v0", "-c", FILL.format(id=event["id"]))
    host.post(f"events/{event['id']}/start").raise_for_status()
    with follow(site, event, "projector/") as socket:
        _summary, screen = socket.recv(PATIENCE), socket.recv(PATIENCE)
    assert len(screen) > MAX_MESSAGE
    assert json.loads(screen)["name"] == "screen"
