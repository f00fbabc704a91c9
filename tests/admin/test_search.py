import csv
import html
import io

import pytest
from django.utils.html import strip_tags

from games.accounts.models import User
from games.accounts.services import create_guest
from games.admin import wording
from games.models import Match, Seat
from games.services.playing import seating
from games.services.tables.options import TableOptions
from tests.support.tables import seated

pytestmark = pytest.mark.django_db


def account(name):
    return User.objects.create_user(name)


def between(*users):
    return seated(users).id


@pytest.mark.slow
def test_two_names_find_the_matches_between_those_two(viewer):
    ann, bob, anna = account("Ann"), account("Bob"), account("Anna")
    theirs = {between(ann, bob), between(bob, ann)}
    anns, bobs = between(ann, anna), between(anna, bob)
    between(account("Bob Ann Lee"), account("Cy"))
    for joint in " ", ", ", ",", " – ", "–", " - ", " — ", ";", "\t", "\u00a0", " vs ", " & ":
        assert viewer.listed(q=f"Ann{joint}bob") == theirs, joint
    assert viewer.listed(q=' "BOB", "Ann", ') == theirs
    assert viewer.listed(q="Ann Anna") == viewer.listed(q="Anna Ann") == {anns}
    assert viewer.listed(q="Ann Ann") == viewer.listed(q="Ann Cy") == set()
    assert viewer.listed(q="nn ob") == theirs | {bobs}
    assert viewer.listed(q="bob ann l") == viewer.listed(q="cy")


def test_a_name_with_a_space_is_one_player_and_perhaps_two(viewer):
    mary_ann, bob = account("Mary Ann"), account("Bob")
    hers = between(mary_ann, bob)
    between(account("Maryam"), account("Anna"))
    assert viewer.listed(q="mary ann") == viewer.listed(q="Bob Mary Ann") == {hers}
    theirs = between(account("Mary"), account("Ann"))
    assert viewer.listed(q="mary ann") == {hers, theirs}


def test_an_apostrophe_is_found_straight_or_curled(viewer):
    theirs = between(account("O'Neil"), create_guest("D’Arcy"))
    assert viewer.listed(q="O’Neil D'Arcy") == viewer.listed(q="O'Neil–D’Arcy") == {theirs}


def test_a_guest_is_told_from_an_account_in_either_language(viewer):
    bob = account("Bob")
    guests, members = between(create_guest("Ann"), bob), between(account("Ann"), bob)
    for query in (
        "Ann (guest)",
        "ann(Guest)",
        "Ann (viesis)",
        "Ann (guest) – Bob",
        "Bob Ann (guest)",
    ):
        assert viewer.listed(q=query) == {guests}, query
    assert viewer.listed(q="Ann Bob") == {guests, members}


def test_the_computer_and_a_deleted_account_are_found(viewer):
    ann = account("Ann")
    easy, hard = (seating.create_table(ann, TableOptions(bot=bot)).id for bot in ("easy", "hard"))
    gone = between(ann, account("Bob"))
    Seat.objects.filter(match=gone, number=1).update(user=None)
    seating.create_table(ann, TableOptions())  # an empty seat is nobody's
    assert viewer.listed(q="computer") == viewer.listed(q="Computer, Ann") == {easy, hard}
    assert viewer.listed(q="Ann – Computer (hard)") == {hard}
    assert viewer.listed(q="Ann – Anonymous") == viewer.listed(q="anonymous") == {gone}


@pytest.mark.slow
@pytest.mark.parametrize(("language", "delimiter"), [("en", ","), ("lv", ";")])
def test_whatever_the_list_or_an_export_shows_can_be_pasted(viewer, language, delimiter):
    names = (
        "Lee, Ann",
        "A – B",
        'Jo "Ace" Li',
        "=1+1",
        "007",
        "-",
        "a,-b",
        "Anna-Marija",
        "vs",
        "Jo",
    )
    users = [(account, create_guest)[n % 3 == 2](name) for n, name in enumerate(names)]
    ids = [between(*pair) for pair in zip(users, [*users[1:], users[0]], strict=True)]
    ids.append(seating.create_table(users[0], TableOptions(bot="hard")).id)
    viewer.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    lines = viewer.download("export_csv", ids).decode("utf-8-sig").splitlines()[1:]
    assert len(lines) == len(ids)
    for line, row in zip(lines, csv.reader(lines, delimiter=delimiter), strict=True):
        table_id, cells = row[0], row[4:6]
        as_in_file = io.StringIO()
        csv.writer(as_in_file, delimiter=delimiter).writerow(cells)
        listed = html.unescape(strip_tags(wording.versus(Match.objects.get(pk=table_id))))
        for query in listed, "\t".join(cells), as_in_file.getvalue(), line:
            assert viewer.listed(q=query) == {table_id}, query


def test_a_long_search_finds_nothing_and_breaks_nothing(viewer):
    between(account("a"), account("a a"))
    for query in "a " * 30, "b, " * 3000, "-" * 100, '"', "'":
        assert viewer.listed(q=query) == set()


def test_one_whole_name_does_not_hide_two_players_with_those_words(viewer):
    namesake = between(account("Jānis Līga"), account("Bob"))
    theirs = between(account("Jānis Ozols"), account("Līga"))
    assert viewer.listed(q="janis liga") == {namesake, theirs}
