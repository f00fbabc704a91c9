"""A review's odds allow for the hands that the same two people played before."""

import pickle
from dataclasses import replace
from itertools import chain, combinations

import pytest

from games.accounts.services import create_guest
from games.bots.styles import HANDS_RECALLED
from games.engine import Rules, view
from games.models import Hand
from games.review import review_hand
from games.review.positions import situations_of
from games.services.club import ledger
from games.services.history import reviews
from games.services.history.meetings import hands_met_before
from games.services.playing import play
from games.services.tables.loading import load_table
from tests.support import events
from tests.support.coaching import against_computer, lost_badly
from tests.support.tables import dealt, hand_played, match_played, seated

pytestmark = pytest.mark.django_db


@pytest.fixture
def pair():
    return create_guest("North"), create_guest("South")


def met(users, hands=1, **options):
    """The finished table, and the cards that each of them showed at the end of each hand."""
    table, shown = seated(users, rules=Rules(hands=hands), **options), []
    while table.status != "finished":
        table = hand_played(table)
        shown.append(view(table.match, None).result.hands)
    return table, shown


def recalled(table):
    return [hand.result.hands for hand in hands_met_before(table)]


def test_each_player_is_recalled_in_the_seat_that_they_have_now(pair):
    _, same_seats = met(pair, 2)
    _, other_seats = met(pair[::-1])
    table, _ = met(pair)
    assert recalled(table) == same_seats + [hands[::-1] for hands in other_seats]


def test_only_what_the_two_had_played_together_by_then_is_recalled(pair):
    other = create_guest("East")
    met((pair[0], other))
    met((other, pair[1]))
    waiting = seated(pair, rules=Rules(hands=2))
    _, shown = met(pair)
    under_way = hand_played(waiting)
    met(pair)
    table = match_played(under_way)
    met(pair)
    assert recalled(table) == shown


def test_the_latest_hands_are_kept_and_this_matchs_own_come_last(pair):
    shown = met(pair, 12)[1] + met(pair, 12)[1]
    table, own = met(pair, 2)
    assert recalled(table) == shown[-HANDS_RECALLED:]
    seen = situations_of(reviews.record_with_history(table), 2)[0]
    assert [hand.result.hands for hand in seen.earlier] == [*shown, own[0]][-HANDS_RECALLED:]


def test_a_hand_that_was_given_up_shows_no_card(pair):
    first = hand_played(seated(pair, target=1000))
    play.resign(dealt(first).id, pair[0].pk)
    assert recalled(met(pair)[0]) == [view(first.match, None).result.hands]


@pytest.mark.parametrize(("spectators", "count"), [("anyone", 1), ("link", 1), ("nobody", 3)])
def test_a_review_draws_on_no_match_that_is_closed_to_its_readers(pair, spectators, count):
    shown = [met(pair, spectators=each)[1] for each in ("anyone", "link", "nobody")]
    assert recalled(met(pair, spectators=spectators)[0]) == list(chain(*shown[:count]))


def test_annulled_and_damaged_matches_are_passed_over(pair):
    (_, shown), (annulled, _), (damaged, _) = (met(pair) for _ in range(3))
    ledger.annul([annulled.id])
    Hand.objects.filter(match=damaged.id).update(deck="As As")
    assert recalled(met(pair)[0]) == shown


def test_nothing_is_recalled_of_a_deleted_account_or_the_computer(pair):
    met(pair)
    table, _ = met(pair)
    assert recalled(table)
    pair[1].delete()
    assert recalled(load_table(table.id)) == recalled(lost_badly(against_computer())) == []


def test_a_private_game_for_three_recalls_its_own_hands_and_no_private_match(pair):
    users = (*pair, create_guest("East"))
    for two in combinations(users, 2):
        met(two, spectators="nobody")
    event, played = events.started(users=users, target=1000, spectators="nobody"), {}
    while True:
        table = events.played_out(events.tables_of(event)[0])
        if (players := frozenset(table.user_ids)) in played:
            break
        shown = view(table.match, None).result.hands
        played[players] = dict(zip(table.user_ids, shown, strict=True))
        event = events.advanced(event)
    assert recalled(table) == [tuple(played[players][each] for each in table.user_ids)]


def test_many_short_tables_take_no_more_queries_than_one(pair, django_assert_num_queries):
    table, _ = [met(pair) for _ in range(4)][-1]
    with django_assert_num_queries(5):
        assert len(recalled(table)) >= 3


def test_the_queue_reviews_with_them_and_no_grade_or_points_change(pair):
    met(pair, 3)
    table, _ = met(pair, 3)
    reviews.ask(table.id, None, "10.0.0.1")
    record, _ = pickle.loads(pickle.dumps(reviews.work_left(reviews.claim_next())))
    knowing, blind = (
        [decision for number in (1, 2, 3) for decision in review_hand(each, number).decisions]
        for each in (record, replace(record, met_before=()))
    )

    def grades(decisions):
        return [(one.grade, one.cost, [way.points for way in one.options]) for one in decisions]

    assert grades(knowing) == grades(blind)
    assert knowing != blind
