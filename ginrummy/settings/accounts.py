"""Signing in, sessions and mail."""

from datetime import timedelta
from urllib.parse import urlsplit

import environ
from django.conf import global_settings
from django.core.exceptions import ImproperlyConfigured

from ginrummy.environment import count, variable

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
PASSWORD_HASHERS = ["games.accounts.hashers.PatientHasher", *global_settings.PASSWORD_HASHERS[1:]]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{rule}Validator"}
    for rule in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "accounts:sign_in"
LOGIN_REDIRECT_URL = "lobby"
PASSWORD_RESET_TIMEOUT = 2 * 60 * 60

# A guest has nothing but this cookie. The year starts again with each day's first visit.
SESSION_COOKIE_AGE = 366 * 24 * 60 * 60


# Locking by name alone would let a stranger shut a player out; by address alone, a whole club.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = count("GINRUMMY_SIGN_IN_ATTEMPTS", 10)
AXES_COOLOFF_TIME = timedelta(minutes=count("GINRUMMY_SIGN_IN_LOCK_MINUTES", 15))
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_USERNAME_CALLABLE = "games.accounts.lockout.attempted_name"
AXES_CLIENT_IP_CALLABLE = "games.accounts.addresses.client_network"
AXES_LOCKOUT_CALLABLE = "games.accounts.lockout.locked_out"
# Axes stores every other field of a failed form. `next` may hold an invite.
AXES_SENSITIVE_PARAMETERS = [
    *("username", "ip_address", "next", "email"),
    *("old_password", "new_password1", "new_password2"),
]
AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False

MAIL_CONFIGURED = bool(variable("EMAIL_URL"))
if MAIL_CONFIGURED:
    try:
        _mail = environ.Env.email_url_config(variable("EMAIL_URL"))
    except (ImproperlyConfigured, ValueError):
        # The value holds a password, so it is not repeated.
        raise ImproperlyConfigured(
            "EMAIL_URL must look like smtp+tls://USER:PASSWORD@HOST:587 (or smtp://, smtp+ssl://)."
        ) from None
    EMAIL_BACKEND = _mail["EMAIL_BACKEND"]
    EMAIL_FILE_PATH = _mail["EMAIL_FILE_PATH"]
    EMAIL_HOST = _mail["EMAIL_HOST"] or "localhost"
    EMAIL_HOST_USER = _mail["EMAIL_HOST_USER"] or ""
    EMAIL_HOST_PASSWORD = _mail["EMAIL_HOST_PASSWORD"] or ""
    # Port 465 speaks TLS from its first byte, whatever the scheme says.
    EMAIL_USE_SSL = bool(_mail.get("EMAIL_USE_SSL")) or _mail["EMAIL_PORT"] == 465
    EMAIL_USE_TLS = bool(_mail.get("EMAIL_USE_TLS")) and not EMAIL_USE_SSL
    EMAIL_PORT = _mail["EMAIL_PORT"] or (465 if EMAIL_USE_SSL else 587 if EMAIL_USE_TLS else 25)
    EMAIL_TIMEOUT = 10

    # Most mail providers accept only the address that signs in to them as the sender.
    _host = urlsplit(variable("GINRUMMY_PUBLIC_URL")).hostname or "localhost"
    DEFAULT_FROM_EMAIL = variable("GINRUMMY_MAIL_FROM") or (
        EMAIL_HOST_USER if "@" in EMAIL_HOST_USER else f"ginrummy@{_host}"
    )
