import random
from functools import partial

import pytest
from openskill.models import PlackettLuce

from games.accounts.models import User
from games.accounts.services import create_guest, merge_guest
from games.engine import Ending
from games.models import Entry, Match, Standing
from games.refusals import Refusal
from games.services.club import ledger, profiles
from games.services.members.leaving import delete_account
from games.services.playing import play, rematch
from games.services.tables.changes import change
from games.services.tables.loading import load_table
from tests.support.ledger import RATED, accounts, won
from tests.support.tables import dealt, match_played, race, seated

pytestmark = pytest.mark.django_db(transaction=True)


def ratings(users):
    return {user.name: profiles.standing_of(user).mu for user in users}


def by_openskill(results, users):
    model = PlackettLuce()
    rated = {}
    for names in results:
        after = model.rate([[rated.get(name, model.rating())] for name in names])
        rated |= {name: team[0] for name, team in zip(names, after, strict=True)}
    return {user.name: rated[user.name].mu if user.name in rated else None for user in users}


def season(users, matches):
    pick = random.Random(5)
    pairs = [pick.sample(users, 2) for _ in range(matches)]
    return {won(*pair, **RATED).id: (pair[0].name, pair[1].name) for pair in pairs}


def whole_ledger():
    columns = (*ledger.TALLIES, "mu", "sigma")
    entries = Entry.objects.order_by("match", "seat")
    return (
        list(
            entries.values("standing__user", "opponent__user", "public", "rating_change", *columns)
        ),
        list(Standing.objects.order_by("user").values("user", *ledger.TALLIES, *ledger.RATING)),
    )


def test_totals_are_those_of_the_score_sheet():
    users = accounts("Anna", "Boris")
    match = match_played(seated(users)).match
    for seat, user in enumerate(users):
        standing = profiles.standing_of(user)
        outcomes = [line.outcome for line in match.sheet if line.winner == seat]
        assert (standing.wins, standing.losses) == (match.winner == seat, match.winner != seat)
        assert (standing.hands, standing.points) == (len(match.sheet), match.scores[seat])
        assert (standing.gins, standing.undercuts) == tuple(
            map(outcomes.count, ("gin", "undercut"))
        )
        assert standing.mu is None


def test_gins_and_undercuts_count_for_whoever_won_the_hand():
    anna, boris = accounts("Anna", "Boris")
    row = Match.objects.get(pk=won(anna, boris).id)
    lines = [("gin", 0, 30), ("big_gin", 0, 40), ("undercut", 1, 26), ("void", None, 0)]
    for number, (outcome, winner, points) in enumerate(lines, 2):
        row.hands.create(number=number, dealer=0, outcome=outcome, winner=winner, points=points)
    Standing.objects.all().delete()
    ledger.enter_missing()
    totals = Standing.objects.order_by("user").values_list(*ledger.TALLIES)
    assert list(totals) == [(1, 0, 4, 2, 0, 70), (0, 1, 4, 0, 1, 26)]


def test_only_a_rated_match_with_a_winner_is_rated_and_only_once():
    users = anna, boris = accounts("Anna", "Boris")
    won(anna, boris)
    change(dealt(seated(users, **RATED)).id, lambda t: play.ended(t, Ending("admin", None)))
    assert ratings(users) == {"Anna": None, "Boris": None}

    table = dealt(seated(users, **RATED))
    assert race(*[partial(play.resign, table.id, boris.pk)] * 3).count(None) == 1
    rematch.want_rematch(table.id, anna.pk)
    ledger.enter_missing()
    assert ratings(users) == by_openskill([("Anna", "Boris")], users)
    assert profiles.head_to_head(boris.pk, anna.pk) == profiles.HeadToHead(0, 2, 3)


@pytest.mark.slow
@pytest.mark.parametrize("annulled", [[0], [3, 9], [11], list(range(12))])
def test_annulling_leaves_the_ratings_of_a_season_without_those_matches(annulled):
    users = accounts(*"ABCDEF")
    results = season(users, 12)
    ids = [list(results)[place] for place in annulled]
    unfinished = dealt(seated(users[:2])).id
    assert sorted(ledger.annul([*ids, unfinished])) == sorted(ids)
    assert ledger.annul(ids) == []
    kept = [names for table_id, names in results.items() if table_id not in ids]
    assert ratings(users) == by_openskill(kept, users)
    for user in users:
        standing = profiles.standing_of(user)
        assert standing.wins == sum(winner == user.name for winner, _ in kept)
        assert standing.rated_matches == sum(user.name in names for names in kept)


def test_matches_that_end_together_during_an_annulment_are_all_rated_in_order():
    users = a, b, c = accounts(*"ABC")
    first = won(a, b, **RATED)
    pairs = [(a, b), (b, c), (c, a), (b, a), (c, b), (a, c)]
    ends = [partial(play.resign, dealt(seated(pair, **RATED)).id, pair[1].pk) for pair in pairs]
    assert not any(race(*ends, partial(ledger.annul, [first.id])))
    in_order = Entry.objects.filter(wins=1).order_by("pk")
    results = list(in_order.values_list("standing__user__name", "opponent__user__name"))
    assert len(results) == len(pairs)
    assert ratings(users) == by_openskill(results, users)


def test_recomputing_and_entering_anew_agree_with_the_live_ledger():
    users = accounts(*"ABC")
    season(users, 8)
    match_played(seated((users[0], create_guest("Guest")), target=20, spectators="link"))
    live = whole_ledger()
    Standing.objects.update(mu=1, wins=99)
    ledger.recompute()
    assert whole_ledger() == live
    Standing.objects.all().delete()
    ledger.enter_missing()
    assert whole_ledger() == live


def test_a_guest_brings_their_history_to_the_account():
    anna, boris = accounts("Anna", "Boris")
    guest = create_guest("Anna")
    tables = [won(anna, boris), won(guest, boris)]
    won(guest, anna)
    merge_guest(guest, anna)
    standing = profiles.standing_of(anna)
    assert (standing.wins, standing.losses) == (2, 1)
    assert profiles.head_to_head(boris.pk, anna.pk).losses == 2
    seen = [match.id for match, _ in profiles.history(anna.pk, anna.pk).matches]
    assert seen[1:] == [tables[1].id, tables[0].id]


def test_deleting_an_account_resigns_and_leaves_opponents_their_ratings_for_good():
    leaver, other, *stayers = users = accounts(*"ABCD")
    results = list(season(users, 10).values())
    under_way, waiting = dealt(seated((leaver, stayers[0]), **RATED)), seated((stayers[0], leaver))
    delete_account(leaver)
    delete_account(other)
    expected = by_openskill([*results, ("C", "A")], stayers)
    assert ratings(stayers) == expected
    ledger.recompute()
    assert ratings(stayers) == expected
    assert load_table(under_way.id).labels == ("Anonymous", "C")
    assert not Match.objects.filter(pk=waiting.id).exists()
    assert {each.user for each in profiles.leaders()} == set(stayers)
    assert profiles.head_to_head(None, stayers[0].pk).met == 0


def test_a_deleted_account_withdraws_its_offer_of_a_rematch():
    anna, boris = accounts("Anna", "Boris")
    table = won(anna, boris)
    rematch.want_rematch(table.id, anna.pk)
    delete_account(anna)
    assert load_table(table.id).rematch.wanted == (False, False)
    with pytest.raises(Refusal, match="illegal_move"):
        rematch.want_rematch(table.id, boris.pk)


def test_opponents_may_leave_and_resign_at_the_same_moment():
    users = a, b, c = accounts(*"ABC")
    tables = [dealt(seated(pair, **RATED)) for pair in [(a, b), (b, a), (a, c), (b, c)]]
    ends = [partial(play.resign, table.id, c.pk) for table in tables[2:]]
    assert race(*(partial(delete_account, user) for user in users[:2]), *ends)[:2] == [None, None]
    assert Entry.objects.filter(mu__isnull=False).count() == 2 * len(tables)


def test_the_last_superuser_stays():
    keepers = [User.objects.create(username=name, is_superuser=True) for name in "AB"]
    assert set(race(*(partial(delete_account, user) for user in keepers))) == {
        None,
        "last_superuser",
    }
    with pytest.raises(Refusal):
        delete_account(User.objects.get())
