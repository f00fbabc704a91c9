from functools import partial

import pytest
from django.db.models import F

from games.accounts.services import create_guest, merge_guest
from games.models import Challenge, Match
from games.services.club import challenges
from games.services.members.leaving import delete_account
from games.services.playing import lobby, seating
from games.services.tables.options import TableOptions
from tests.support.ledger import RATED, accounts, won
from tests.support.tables import race, refused

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def rivals():
    anna, guest = *accounts("Anna"), create_guest("Boris")
    won(anna, guest)
    return anna, guest


def send(sender, receiver, **options):
    return challenges.challenge(sender, receiver.pk, TableOptions(**options))


def test_only_the_challenged_may_answer(rivals):
    anna, boris = rivals
    (stranger,) = accounts("Stranger")
    table = send(anna, boris, open=True, spectators="nobody")
    assert boris.pk in challenges.challenge_fingerprints([boris.pk])
    assert refused(seating.join_table, table.id, stranger, table.invite) == "seat_kept"
    challenges.decline(table.id, stranger)
    seating.join_table(table.id, anna)
    assert [match.id for match in lobby.challenges_to(boris)] == [table.id]
    assert seating.join_table(table.id, boris).user_ids == [anna.pk, boris.pk]
    assert lobby.challenges_to(boris) == []


def test_any_account_can_be_challenged_and_a_past_guest_but_not_for_rating(rivals):
    anna, boris = rivals
    assert send(boris, *accounts("Stranger")).status == "waiting"
    assert refused(send, anna, create_guest("Stranger")) == "not_an_opponent"
    assert refused(send, anna, anna) == "not_an_opponent"
    assert refused(send, anna, boris, **RATED) == "bad_field"


def test_one_challenge_at_a_time_and_none_for_an_hour_after_a_no(rivals):
    anna, boris = rivals
    assert sorted(race(*[partial(send, anna, boris)] * 3), key=str) == [None, *["challenged"] * 2]
    assert refused(send, boris, anna) == "challenged"
    challenges.decline(lobby.challenges_to(boris)[0].id, boris)
    assert challenges.declined_lately(anna) == [boris]
    assert refused(send, anna, boris) == "rate_limited"
    Challenge.objects.update(declined_at=F("declined_at") - challenges.AFTER_DECLINING)
    assert send(anna, boris).status == "waiting"


def test_withdrawing_is_no_way_to_pester(rivals):
    anna, boris = rivals
    for _ in range(challenges.WITHDRAWN_AN_HOUR):
        seating.cancel_table(send(anna, boris).id, anna)
    assert refused(send, anna, boris) == "rate_limited"


def test_challenging_everybody_is_no_way_either(rivals, settings):
    settings.CHALLENGES_PER_HOUR = 2
    anna, boris = rivals
    accepted = send(anna, boris)
    seating.join_table(accepted.id, boris)
    calls = [partial(send, anna, each) for each in accounts("A", "B", "C")]
    assert sorted(race(*calls), key=str) == [None, None, "rate_limited"]


def test_a_challenge_follows_a_guest_to_their_account_and_ends_with_it(rivals):
    anna, boris = rivals
    (account,) = accounts("Boris")
    table = send(anna, boris)
    merge_guest(boris, account)
    assert [match.id for match in lobby.challenges_to(account)] == [table.id]
    delete_account(account)
    assert not Match.objects.filter(pk=table.id).exists()
