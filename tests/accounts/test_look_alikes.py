import pytest
from django.core.exceptions import ValidationError
from django.test import Client

from games.accounts.look_alikes import is_site_word, look_alike
from games.accounts.models import User
from games.accounts.services import create_account, create_guest
from games.refusals import Refusal
from games.services.tables.table import Player
from tests.support.tables import race

CYRILLIC_NORTH = "N\u043erth"


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("North", CYRILLIC_NORTH),
        ("North", "N0rth"),
        ("north", "N\u039fR\u0422\u041d"),  # Greek and Cyrillic capitals
        ("Ilze", "llze"),
        ("Bill", "BiII"),
        ("Bill", "Bi11"),
        ("Marta", "rnarta"),
        ("admin", "\u0410D\u041cIN"),
        ("Anna", "\U0001d400nna"),
        ("Jānis", "J\u0430\u0304nis"),
    ],
)
def test_these_look_alike(name, other):
    assert (look_alike(name, other), look_alike(other, name)) == (True, True)


def test_honest_names_in_any_script_differ_from_each_other_and_from_the_sites_words():
    names = [
        *("Ali", "All", "Ian", "Lan", "Jānis", "Janis", "Līga", "Liga", "İpek", "Anna", "Анна"),
        *("Ольга", "Νίκος", "王芳", "王方", "김민준", "さくら", "محمد", "أحمد", "דוד", "สมชาย"),
        *("प्रिया", "Player 2", "Admiral", "Anna (Rīga)", "Young"),
    ]
    assert [(a, b) for a in names for b in names if a != b and look_alike(a, b)] == []
    assert [name for name in names if is_site_word(name)] == []


@pytest.mark.django_db
@pytest.mark.parametrize(
    "name",
    [
        *(CYRILLIC_NORTH, "Computer", "C\u043emputer (hard)", "Dators", "ANONYMOUS", "Anonīms"),
        *("admin", "Anna (guest)", "Anna (viesis)"),
    ],
)
def test_nobody_signs_up_under_such_a_name_but_a_guest_is_marked_as_one(name):
    User.objects.create(username="North")
    with pytest.raises(Refusal) as refusal:
        create_account(name, "a password")
    assert refusal.value.code == "name_taken"
    assert Player.of(create_guest(name)).label == f"{name} (guest)"


@pytest.mark.django_db
def test_look_alikes_that_exist_keep_working_and_staff_can_add_no_more():
    for name in ("North", CYRILLIC_NORTH, "admin"):
        user = User.objects.create_user(name, password="a password")
        user.validate_unique()
        answer = Client().post("/accounts/sign-in/", {"username": name, "password": "a password"})
        assert answer.wsgi_request.user == user
    with pytest.raises(ValidationError, match="looks too much like"):
        User(username="N0rth").validate_unique()


@pytest.mark.django_db(transaction=True)
def test_of_two_look_alikes_who_sign_up_at_once_one_gets_the_name():
    codes = race(*[lambda n=n: create_account(n, "a password") for n in ("North", "N0rth")])
    assert sorted(codes, key=str) == [None, "name_taken"]
