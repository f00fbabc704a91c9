"""Keeps everyone signed in on a site with another secret key. A guest has no other way back in.

The sessions change and the key does not: it may come from the environment, or be shared by
several machines, and a file could not join the restore's transaction.
"""

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection

from games.accounts.models import User

BATCH = 500


def sign_again(old_key: str) -> None:
    if old_key == settings.SECRET_KEY:
        return
    settings.SECRET_KEY_FALLBACKS = [old_key]  # for the rest of this command only
    store = SessionStore()
    in_order = Session.objects.order_by("pk").values_list("pk", "session_data")
    last = ""
    while batch := list(in_order.filter(pk__gt=last)[:BATCH]):
        last = batch[-1][0]
        sessions = {key: store.decode(signed) for key, signed in batch}
        owners = User.objects.filter(pk__in=[each.get(SESSION_KEY) for each in sessions.values()])
        users = {str(user.pk): user for user in owners.only("password")}
        for session in sessions.values():
            user = users.get(session.get(SESSION_KEY, ""))
            opened_with = session.get(HASH_SESSION_KEY)
            # One that a change of password has ended stays ended.
            if user and opened_with in set(user.get_session_auth_fallback_hash()):
                session[HASH_SESSION_KEY] = user.get_session_auth_hash()
        with connection.cursor() as cursor:
            cursor.executemany(
                "UPDATE django_session SET session_data = %s WHERE session_key = %s",
                [(store.encode(session), key) for key, session in sessions.items()],
            )
