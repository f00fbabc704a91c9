from functools import partial

import pytest

from games.accounts.services import create_account, create_guest, merge_guest
from games.models import Block, Match
from games.services.blocking import has_blocked
from games.services.club import blocks, challenges
from games.services.members.leaving import delete_account
from games.services.playing import lobby, seating
from games.services.playing.rematch import want_rematch
from games.services.tables import loading
from games.services.tables.options import TableOptions
from games.services.tables.states import state_for
from tests.support.ledger import accounts, won
from tests.support.tables import race, refused

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def anna():
    return accounts("Anna")[0]


@pytest.fixture
def pest():
    return create_guest("Pest")


def test_a_blocked_players_challenge_stays_unanswered(anna, pest):
    won(anna, pest)
    blocks.block(anna.pk, pest.pk)
    table = challenges.challenge(pest, anna.pk, TableOptions())
    assert [match.challenged.name for match in lobby.my_unfinished(pest.pk)] == ["Anna"]
    assert lobby.challenges_to(anna) == []
    assert challenges.challenge_fingerprints([anna.pk, pest.pk]) == {}
    assert refused(seating.join_table, table.id, anna) == "blocking"


def test_blocking_withdraws_ones_own_challenge(anna, pest):
    won(anna, pest)
    table = challenges.challenge(anna, pest.pk, TableOptions())
    blocks.block(anna.pk, pest.pk)
    assert not Match.objects.filter(pk=table.id).exists()


@pytest.mark.parametrize("is_open", [True, False])
def test_a_free_seat_looks_cancelled_until_the_block_is_lifted(anna, pest, is_open):
    table = seating.create_table(anna, TableOptions(open=is_open))
    blocks.block(anna.pk, pest.pk)
    assert refused(seating.join_table, table.id, pest, table.invite) == "not_found"
    assert refused(loading.load_to_watch, table.id, pest.pk) == "not_found"
    blocks.unblock(anna.pk, pest.pk)
    assert seating.join_table(table.id, pest, table.invite).is_full


def test_a_rematch_is_offered_to_nobody(anna, pest):
    table = won(anna, pest)
    want_rematch(table.id, anna.pk)
    blocks.block_opponent(table.id, anna.pk)
    assert loading.load_table(table.id).rematch.wanted == (False, False)
    for offered in (want_rematch(table.id, pest.pk), loading.load_table(table.id)):
        assert state_for(offered, 1).rematch.wanted == (False, True)
        assert state_for(offered, 0).rematch.wanted == (False, False)
    assert refused(want_rematch, table.id, anna.pk) == "blocking"
    assert Match.objects.count() == 1


def test_blocks_follow_guests_to_their_accounts_and_end_with_them(anna, pest):
    shy, (account,) = create_guest("Shy"), accounts("Pest")
    blocks.block(shy.pk, pest.pk)
    blocks.block(anna.pk, shy.pk)
    merge_guest(pest, account)
    assert [each.other for each in blocks.blocks_by(shy.pk)] == [account]
    merge_guest(shy, anna)
    assert [each.other for each in blocks.blocks_by(anna.pk)] == [account]
    newcomer = create_guest("New")
    blocks.block(newcomer.pk, anna.pk)
    assert has_blocked(create_account("New", "ten low cards", guest=newcomer).pk, anna.pk)
    delete_account(anna)
    assert not Block.objects.exists()


def test_the_limit_holds_in_a_race_and_nobody_blocks_themselves_or_the_computer(anna, settings):
    settings.BLOCKS_PER_PLAYER = 2
    calls = [partial(blocks.block, anna.pk, each.pk) for each in accounts("A", "B", "C")]
    assert sorted(race(*calls), key=str) == [None, None, "too_many_blocks"]
    blocks.block(anna.pk, blocks.blocks_by(anna.pk)[0].other_id)  # a second tap
    assert refused(blocks.block, anna.pk, anna.pk) == "bad_message"
    table = seating.create_table(anna, TableOptions(bot="easy"))
    assert refused(blocks.block_opponent, table.id, anna.pk) == "bad_message"
