from datetime import timedelta

import pytest
from django.contrib.auth.models import Group
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from games.accounts.models import Arrivals, DeviceCode, User
from games.accounts.services import SESSION_BACKEND, create_guest, issue_token
from games.models import Challenge, Match, Seat
from games.services.members import tidying
from games.services.playing import deadlines, play, seating
from games.services.tables import loading
from games.services.tables.options import TableOptions
from tests.support.tables import seated

pytestmark = pytest.mark.django_db

LONG_AGO = timezone.now() - timedelta(days=40)


def tidy():
    return sum(tidying.batches())


def age_everyone():
    User.objects.update(date_joined=LONG_AGO, last_login=LONG_AGO)


def signed_in(guest):
    client = Client()
    client.force_login(guest, SESSION_BACKEND)
    return Session.objects.filter(pk=client.session.session_key)


def names():
    return set(User.objects.values_list("name", flat=True))


def test_only_a_guest_with_no_way_in_and_no_trace_is_removed(monkeypatch):
    monkeypatch.setattr(tidying, "BATCH", 2)
    create_guest("Lost")
    signed_in(create_guest("Expired")).update(expire_date=LONG_AGO)
    DeviceCode.objects.create(digest="a", guest=create_guest("Old code"), serial=0, until=LONG_AGO)
    for name in "Here", "There", "Everywhere":
        signed_in(create_guest(name)).update(expire_date=timezone.now() + timedelta(hours=1))
    issue_token(create_guest("Program"))
    table = seated()
    Seat.objects.filter(match=table.id).update(onlooker=create_guest("Onlooker"))
    create_guest("Grouped").groups.add(Group.objects.create(name="Any"))
    User.objects.create_user("Account")
    age_everyone()
    create_guest("New")
    everyone = names()
    tidy()
    assert everyone - names() == {"Lost", "Expired", "Old code"}
    assert Session.objects.count() == 3


def test_a_session_that_gets_a_new_key_meanwhile_still_counts():
    guest = create_guest("Moving")
    signed_in(create_guest("Other"))
    batches = tidying.batches()
    next(batches)  # All sessions have been read, and the guest's was not among them.
    session = signed_in(guest).get()
    Session.objects.filter(pk=session.pk).update(session_key="0" * 32)
    age_everyone()
    list(batches)
    assert "Moving" in names()


def test_expired_rows_go_a_batch_at_a_time():
    Session.objects.bulk_create(Session(f"{n:032}", "", LONG_AGO) for n in range(250))
    batches = tidying.batches()
    next(batches)
    assert Session.objects.count() == 250 - tidying.BATCH
    list(batches)
    assert not Session.objects.exists()


def test_rows_that_still_limit_someone_stay():
    one, two = User.objects.create_user("One"), User.objects.create_user("Two")
    Arrivals.objects.create(network="old", until=LONG_AGO)
    Arrivals.objects.create(network="live", until=timezone.now() + timedelta(hours=1))
    sent = {"sender": one, "receiver": two, "sent_at": LONG_AGO}
    Challenge.objects.create(**sent)
    declined = Challenge.objects.create(**sent, declined_at=timezone.now())
    tidy()
    assert [row.pk for row in Arrivals.objects.all()] == ["live"]
    assert list(Challenge.objects.all()) == [declined]


def test_computer_tables_that_were_never_dealt_go():
    guest = create_guest("Solo")
    waiting, ended, begun, left, fresh = (
        seating.create_table(guest, TableOptions(bot="easy")) for _ in range(5)
    )
    friends = seated()
    for table in begun, left:
        play.say_ready(table.id, guest.pk)
    Match.objects.filter(pk=ended.id).update(due_at=LONG_AGO)
    loading.forget(ended.id)
    deadlines.fire(ended.id)
    assert Match.objects.get(pk=ended.id).ended_by == "abandoned"
    Match.objects.filter(pk=left.id).update(
        status="finished", ended_by="abandoned", finished_at=LONG_AGO
    )
    Match.objects.exclude(pk=fresh.id).update(changed_at=LONG_AGO)
    tidy()
    kept = set(Match.objects.values_list("pk", flat=True))
    assert kept == {begun.id, left.id, fresh.id, friends.id}
    with pytest.raises(loading.NoTable):
        loading.load_table(waiting.id)
