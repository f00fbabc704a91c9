from datetime import timedelta

import pytest
from django.utils import timezone

from games.accounts.services import create_guest
from games.models import Channel
from games.services.notices import devices, queue
from games.services.tables import downtime
from tests.support.ledger import accounts
from tests.support.push_service import PushService


@pytest.fixture
def service(tmp_path, settings, monkeypatch):
    with PushService(tmp_path) as service:
        settings.PUSH_SERVICES = [service.host]
        for name, text in service.env.items():
            monkeypatch.setenv(name, text)
        yield service


@pytest.fixture
def later(monkeypatch):
    """Moves the time on."""
    real, ahead = timezone.now, [timedelta()]
    monkeypatch.setattr(timezone, "now", lambda: real() + ahead[0])
    monkeypatch.setattr(downtime, "shared_now", timezone.now)

    def later(**span):
        ahead[0] += timedelta(**span)

    return later


@pytest.fixture
def subscribe(service):
    def subscribe(user, language="en", **changes):
        given = service.subscription() | changes
        address = given.pop("endpoint")
        device = Channel(user=user, address=address, language=language, **given)
        device.browser = device.auth
        devices.subscribe(device)
        return device

    return subscribe


@pytest.fixture
def told(service, later):
    """Does one pass of the notifier, and gives what the push service got in it."""

    def told(quick=False):
        before = len(service.received)
        if not quick or queue.glance().is_stirring:
            queue.store(queue.owed(quick))
        later(seconds=queue.GRACE.total_seconds())
        for notice in queue.due(100) if queue.glance().is_due else ():
            assert queue.claim(notice)
            if send := queue.packed(notice):
                queue.settle(notice, send())
            else:
                queue.drop(notice)
        return [push.content for push in service.received[before:]]

    return told


@pytest.fixture
def anna(db):
    return accounts("Anna")[0]


@pytest.fixture
def boris(db):
    return create_guest("Boris")
