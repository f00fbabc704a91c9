"""What reaches a push service, and what is made of its answers."""

from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone
from django.utils.http import http_date

from games.models import Channel, Notice, PushKey
from games.services.members import tidying
from games.services.notices import devices, push, queue
from tests.notices.turns import my_turn
from tests.support.push_service import PushService
from tests.support.tables import race, refused

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def device(anna, boris, subscribe):
    """One that is owed a notice."""
    device = subscribe(anna)
    my_turn(anna, boris)
    return device


def test_a_push_is_signed_with_the_key_made_on_first_use(device, told, service, settings):
    settings.PUBLIC_URL = "https://gin.example:8443"
    assert not PushKey.objects.exists()
    told()
    [sent] = service.received
    assert sent.signer == push.public_key()
    assert sent.claims["aud"] == f"https://{service.host}"
    assert sent.claims["sub"] == "https://gin.example"
    assert sent.headers["content-encoding"] == "aes128gcm"
    assert timedelta(days=2) < timedelta(seconds=int(sent.headers["ttl"])) <= timedelta(days=3)


def test_processes_that_race_make_one_key():
    keys = []
    race(*[lambda: keys.append(push.public_key())] * 3)
    assert keys == [push.public_key()] * 3


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_dropped(device, told, service, status):
    service.answers.append((status, {}))
    told()
    assert not Channel.objects.exists()


@pytest.mark.parametrize("is_a_date", [False, True])
def test_retry_after_holds_back_all_for_that_device(device, told, service, later, is_a_date):
    when = http_date(timezone.now().timestamp() + 3600) if is_a_date else "3600"
    service.answers.append((429, {"Retry-After": when}))
    assert len(told()) == 1
    devices.send_test(device.user, device.pk)
    later(minutes=55)
    assert told() == []
    later(minutes=5)
    assert sorted(each["title"] for each in told()) == ["Notices work", "Your turn"]
    assert told() == []


@pytest.mark.parametrize("header", ["soon", "-5", "0", "Thu, 01 Jan 1970 00:00:00 GMT"])
def test_a_useless_retry_after_gets_the_usual_pause(device, told, service, later, header):
    service.answers.append((503, {"Retry-After": header}))
    assert [len(told()), len(told())] == [1, 0]
    later(seconds=15)
    assert len(told()) == 1


def test_a_failing_service_is_tried_less_and_less_and_given_up(device, told, service, later):
    service.answers += [(500, {})] * 20
    told()
    for pause in [*queue.RETRIES, timedelta(days=1)]:
        later(seconds=pause.total_seconds())
        told()
    assert len(service.received) == 1 + len(queue.RETRIES)
    assert Notice.objects.get().failure == f"{service.host} answered 500."


@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
def test_no_redirect_is_followed(device, told, service, later, status):
    service.answers.append((status, {"Location": service.subscription()["endpoint"]}))
    told()
    later(hours=1)
    told()
    assert len(service.paths) == 1
    assert queue.summary()["failure"] == f"{service.host} answered with a redirect."


def test_a_false_certificate_gets_nothing(anna, subscribe, told, tmp_path, settings):
    with PushService(tmp_path) as impostor:
        settings.PUSH_SERVICES = [impostor.host]
        devices.send_test(anna, subscribe(anna, **impostor.subscription()).pk)
        told()
    assert impostor.paths == []
    assert "SSLError" in Notice.objects.get().failure


def test_a_service_taken_off_the_list_gets_nothing_more(device, told, service, settings):
    settings.PUSH_SERVICES = ["push.test"]
    told()
    assert service.paths == []
    assert "GINRUMMY_PUSH_SERVICES" in Notice.objects.get().failure


@pytest.mark.parametrize(
    ("address", "code"),
    [
        ("http://push.test/a", "bad_field"),
        ("https://push.test@other.test/a", "bad_field"),
        ("https://other.test\\@push.test/a", "bad_field"),
        ("https://other.test#.many.test/a", "bad_field"),
        ("https://push.test/a\n", "bad_field"),
        ("https://push.test/" + "a" * 2000, "bad_field"),
        ("", "bad_field"),
        ("https://push.test.other.test/a", "unknown_service"),
        ("https://push.test:8443/a", "unknown_service"),
        ("https://toomany.test/a", "unknown_service"),
        ("https://other.test/a.many.test/", "unknown_service"),
    ],
    ids=lambda text: text[:40],
)
def test_only_https_to_a_listed_service_is_accepted(anna, subscribe, settings, address, code):
    settings.PUSH_SERVICES = ["push.test", "*.many.test"]
    assert refused(subscribe, anna, endpoint=address) == code
    subscribe(anna, endpoint="https://one.many.test/w/?token=a%2Bb")
    assert Channel.objects.count() == 1


@pytest.mark.parametrize("keys", [{"auth": "short"}, {"p256dh": "B" + "A" * 86}, {"p256dh": "ā"}])
def test_keys_that_cannot_work_are_refused(anna, subscribe, keys):
    assert refused(subscribe, anna, **keys) == "bad_field"


def test_the_limit_of_devices_holds_in_a_race(anna, subscribe, settings):
    settings.DEVICES_PER_PLAYER = 2
    codes = race(*[partial(subscribe, anna)] * 3)
    assert sorted(codes, key=str) == [None, None, "too_many_devices"]


def test_one_process_claims_a_notice_and_another_takes_over_if_it_dies(device, told, later):
    race(*[partial(queue.store, queue.owed()) for _ in range(3)])
    later(seconds=2)
    claims, copies = [], [queue.due(1)[0] for _ in range(3)]
    race(*[lambda copy=copy: claims.append(queue.claim(copy)) for copy in copies])
    assert sorted(claims) == [False, False, True]
    assert told() == []
    later(seconds=queue.LEASE.total_seconds())
    assert [len(told()), len(told())] == [1, 0]


def test_old_notices_are_tidied_away(device, told, later):
    told()
    for left in 1, 0:
        later(days=9)
        list(tidying.batches())
        assert Notice.objects.count() == left
