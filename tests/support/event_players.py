"""Outside programs in an event: the HTTP API and the sockets alone."""

from tests.support.player import Player, Socket


class EventSocket(Socket):
    """`state` is the latest `event` message."""

    path, kind = "events", "event"


def enter_event(url, names=("North", "East", "South"), **fields):
    """A new event that these guests have joined, in order: (event, players)."""
    players = [Player(url, name) for name in names]
    event = players[0].post("events", **fields).raise_for_status().json()
    for player in players[1:]:
        player.post(f"events/{event['id']}/join", invite=event["invite"]).raise_for_status()
    return event, players


def follow(player, event, url=None):
    return EventSocket(url or player.url, event["id"], player.headers)
