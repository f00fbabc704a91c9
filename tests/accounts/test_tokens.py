import pytest

from games.accounts import services
from games.accounts.models import Token


def test_a_token_finds_its_user_and_is_not_stored(guest, account):
    token = services.issue_token(guest)
    assert services.user_for_token(services.issue_token(account)) == account
    assert services.user_for_token(token) == guest
    assert token not in str(list(Token.objects.values()))
    assert services.user_for_token(guest.tokens.get().digest) is None


@pytest.mark.parametrize("junk", ["", "\0", "\ud800"], ids=ascii)
def test_junk_finds_nobody(guest, junk):
    services.issue_token(guest)
    assert services.user_for_token(junk) is None


def test_a_deactivated_user_has_no_working_token(account):
    token = services.issue_token(account)
    account.is_active = False
    account.save()
    assert services.user_for_token(token) is None


@pytest.mark.django_db(transaction=True)
def test_an_account_is_not_closed_unless_it_also_leaves_its_matches(account, monkeypatch):
    def crash(user):
        raise OSError("disk full")

    monkeypatch.setattr("games.services.members.leaving.leave_events", crash)
    token = services.issue_token(account)
    account.is_active = False
    with pytest.raises(OSError, match="disk full"):
        account.save()
    assert services.user_for_token(token) == account
