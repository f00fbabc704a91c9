import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import connection

from games.accounts.hashers import PatientHasher


@pytest.mark.django_db(transaction=True)
def test_the_hash_is_djangos_and_a_pooled_connection_is_given_back_for_it(monkeypatch):
    connection.close()
    monkeypatch.setitem(connection.settings_dict, "CONN_MAX_AGE", 0)  # as with a pool
    connection.ensure_connection()
    hashed = PatientHasher().encode("secret", "salt", iterations=10)
    assert connection.connection is None
    assert hashed == PBKDF2PasswordHasher().encode("secret", "salt", iterations=10)
