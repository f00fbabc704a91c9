from datetime import timedelta

import pytest
from django.utils import timezone

from games.accounts import services
from games.accounts.addresses import network_of
from games.accounts.models import Arrivals, User
from games.services.playing.seating import create_table
from games.services.tables.options import TableOptions
from tests.support.races import just_before

PASSWORDS = {"password1": "ten low cards", "password2": "ten low cards"}


@pytest.fixture(autouse=True)
def _one_an_hour(settings):
    settings.SIGN_UPS_PER_HOUR = 1


def new_guest(browser, name="Ann", **extra):
    return browser.post("/api/v1/guests", {"name": name}, "application/json", **extra).status_code


@pytest.mark.parametrize("door", ["/accounts/sign-up/", "/new/", "/chat/name/", "/t/{}/join/"])
def test_every_door_shares_the_count(visitor, guest, door):
    path = door.format(create_table(guest, TableOptions(open=True)).id)
    form = visitor().get("/new/").context["form"]
    fields = {field.name: field.value() for field in form if field.value() is not None}
    fields |= {"name": "Bo", "username": "Bo", "spectators": "link", **PASSWORDS}
    assert new_guest(visitor()) == 201

    refused = visitor().post(path, fields, headers={"Accept": "text/html"})
    assert refused.status_code == 429
    assert "Too many new players" in refused.text
    assert User.objects.count() == 2


def test_a_bad_name_and_the_operator_cost_nothing(visitor):
    assert new_guest(visitor(), name="") == 400
    assert new_guest(visitor()) == 201
    assert services.create_guest("From the shell").pk


def test_a_forwarded_address_is_not_believed_by_default(visitor):
    statuses = [new_guest(visitor(), HTTP_X_FORWARDED_FOR=f"192.0.2.{n}") for n in (1, 2)]
    assert statuses == [201, 429]


def test_after_an_hour_the_count_starts_again_and_old_addresses_are_forgotten(visitor):
    assert new_guest(visitor()) == new_guest(visitor(), REMOTE_ADDR="192.0.2.1") == 201
    Arrivals.objects.update(until=timezone.now())
    assert [new_guest(visitor()) for _ in range(2)] == [201, 429]
    assert [row.network for row in Arrivals.objects.all()] == ["127.0.0.1"]


@pytest.mark.parametrize(("left", "answer"), [(3600, (429, "3600")), (0, (201, None))])
def test_the_hour_is_judged_after_the_wait_for_its_lock(visitor, monkeypatch, left, answer):
    later = timezone.now() + timedelta(minutes=5)

    def another_process_is_first():
        monkeypatch.setattr(timezone, "now", lambda: later)
        Arrivals.objects.create(network="127.0.0.1", count=1, until=later + timedelta(seconds=left))

    with just_before(Arrivals, another_process_is_first):
        response = visitor().post("/api/v1/guests", {"name": "Ann"}, "application/json")
    assert (response.status_code, response.get("Retry-After")) == answer


@pytest.mark.parametrize(
    ("address", "network"),
    [
        ("192.0.2.1", "192.0.2.1"),
        ("::ffff:192.0.2.1", "192.0.2.1"),
        ("2001:db8:1:2:3:4:5:6", "2001:db8:1:2::"),
        ("fe80::1%eth0", "fe80::"),
        ("", "0.0.0.0"),
    ],
)
def test_what_counts_as_one_address(address, network):
    assert network_of(address) == network
