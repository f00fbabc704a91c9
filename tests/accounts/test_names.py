import unicodedata

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError
from hypothesis import given, settings
from hypothesis import strategies as st

from games.accounts import services
from games.accounts.forms import GuestNameForm
from games.accounts.models import User
from games.accounts.names import name_key, tidy_name
from games.refusals import Refusal

SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize(
    "name",
    [
        *["Jānis Bērziņš", "李", "Ольга", "שרה", "น้ำ", "O'Neil <b>", "=1+1", "x" * 30, "ﷺ" * 30],
        *["علی\u200cرضا", "ශ්\u200dරී", "👩\u200d🚀", "♥\ufe0f", SCOTLAND],
    ],
)
def test_a_name_in_any_script_is_kept_as_typed(db, name):
    for user in services.create_guest(name), services.create_account(name, "ten low cards"):
        user.refresh_from_db()
        assert user.name == name


@pytest.mark.parametrize(
    "name",
    [
        *["", "  ", "x" * 31, "a\0b", "a\nb", "a\x1b[0m", "a\ud800", "a\u2028b", "a\u202eb"],
        *["a\u2066b", "\u200b", "\u200d", "\u3164", "\u2800", "\u0301", "a" + "\u0489" * 9],
    ],
    ids=ascii,
)
def test_an_unfit_name_is_refused_by_service_and_form(db, name):
    with pytest.raises(Refusal) as refusal:
        services.create_guest(name)
    assert refusal.value.message.startswith("name: ")
    assert len(GuestNameForm({"name": name}).errors["name"]) == 1
    assert not User.objects.exists()


def test_spaces_and_stray_marks_are_tidied():
    assert tidy_name("\u200e Ja\u0304nis \u00a0 B\u200b ") == "Jānis B"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Jānis", "JA\u0304NIS"),
        ("Straße", "STRASSE"),
        ("Οδυσσεύς", "ΟΔΥΣΣΕΎΣ"),
        ("Anna", "Ａｎｎａ"),
        ("Anna", "An\u200dna"),
        ("Anna", "Anna\u3164"),
        ("Işıl İnce", "IŞIL ince"),
    ],
)
def test_the_database_holds_one_account_for_all_spellings(db, first, second):
    account = User.objects.create_user(first)
    assert User.objects.get_by_natural_key(second) == account
    with pytest.raises(IntegrityError):
        User.objects.create_user(second)


def test_accents_make_different_names():
    assert name_key("Kārlis") != name_key("Karlis")


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.text(st.characters(categories=["L", "N", "Zs"]), max_size=12))
def test_case_and_form_never_change_the_key(name):
    forms = [unicodedata.normalize(form, name) for form in ("NFC", "NFD", "NFKC", "NFKD")]
    assert {name_key(other) for other in [*forms, name.upper(), name.lower()]} == {name_key(name)}


def test_guests_share_names_with_anyone_but_are_marked(account):
    assert [str(services.create_guest("Jānis")) for _ in range(2)] == ["Jānis (guest)"] * 2
    assert str(account) == "Jānis"


def test_createsuperuser_follows_the_same_rules(account):
    def create(name):
        call_command("createsuperuser", username=name, email="", interactive=False, verbosity=0)

    with pytest.raises(CommandError, match="already taken"):
        create("JA\u0304NIS")
    with pytest.raises(CommandError, match="control characters"):
        create("a\u202eb")
    create("Līga Ozola")
    assert User.objects.get(is_superuser=True).name == "Līga Ozola"
