import pytest

from games.accounts.services import create_guest
from games.services.playing.seating import create_table
from games.services.tables.options import TableOptions


@pytest.fixture
def host(db):
    return create_guest("Anna")


@pytest.fixture
def friend(db):
    return create_guest("Jānis")


@pytest.fixture
def table(host):
    return create_table(host, TableOptions())


@pytest.fixture
def sign_in(client):
    return lambda user: client.force_login(user, "django.contrib.auth.backends.ModelBackend")
