"""Every change to who a user is and who may act as them."""

import hashlib
import secrets

from django.contrib import auth
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import F
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.refusals import Refusal
from games.services import locks

from . import arrivals
from .look_alikes import is_site_word
from .models import NAME_LOOKS_TAKEN, NAME_TAKEN, Token, User
from .names import name_key, tidy_name, validate_name
from .signals import guest_merged, signed_out_elsewhere

SESSION_BACKEND = "django.contrib.auth.backends.ModelBackend"


def create_guest(name: str) -> User:
    guest = User(username=f"guest-{secrets.token_hex(12)}", name=_checked(name), is_guest=True)
    arrivals.count_one()
    guest.set_unusable_password()
    guest.save()
    return guest


def rename_guest(guest: User, name: str) -> None:
    checked = _checked(name)
    with transaction.atomic():
        if current := _lock_guest(guest):
            current.name = checked
            current.save(update_fields=["name"])


def sign_in_guest(request: HttpRequest, name: str) -> User:
    """Makes a new guest and signs this browser in as them.

    To the visitor this is no signing in, so the CSRF secret stays. With a new one, the forms in
    their other tabs, and on the pages that they go back to, would be refused.
    """
    guest = create_guest(name)
    secret = request.META.get("CSRF_COOKIE")
    start_session(request, guest)
    if secret:
        request.META["CSRF_COOKIE"] = secret
    return guest


def start_session(request: HttpRequest, user: User) -> None:
    auth.login(request, user, SESSION_BACKEND)


def guest_of(request: HttpRequest) -> User | None:
    user = request.user
    return user if isinstance(user, User) and user.is_guest else None


def create_account(name: str, password: str, email: str = "", guest: User | None = None) -> User:
    """A `guest` becomes the account, so everything that points at them is kept."""
    account = User(username=_checked(name), email=User.objects.normalize_email(email))
    arrivals.count_one()
    account.set_password(password)  # slow by design, so it stays outside the transaction
    try:
        with transaction.atomic():
            if guest and (current := _lock_guest(guest)):
                account.pk, account.date_joined = current.pk, current.date_joined
            locks.hold(locks.ACCOUNT_NAMES)
            require_free_name(account.username)
            account.save()
    except IntegrityError:
        raise Refusal("name_taken", NAME_TAKEN, 409) from None
    return account


def require_free_name(name: str) -> None:
    """For someone who signs up. The site's host may still make an account called "admin"."""
    if User.objects.filter(username_key=name_key(name)).exists():
        raise Refusal("name_taken", NAME_TAKEN, 409)
    if is_site_word(name):
        raise Refusal("name_taken", _("The site itself uses this name. Choose another."), 409)
    if User.objects.has_look_alike(name):
        raise Refusal("name_taken", NAME_LOOKS_TAKEN, 409)


@transaction.atomic
def merge_guest(guest: User, account: User) -> None:
    """Hands the guest's matches to `account`. The guest's row stays, but nobody can act as it."""
    current = _lock_guest(guest)
    if current is None or current == account:
        return
    guest_merged.send(User, guest=current, account=account)
    current.set_unusable_password()  # sessions depend on it, so reactivating won't revive them
    User.objects.filter(pk=current.pk).update(
        is_active=False, password=current.password, device_link_serial=F("device_link_serial") + 1
    )
    current.tokens.all().delete()


def end_other_sessions(request: HttpRequest, guest: User) -> None:
    """Leaves this browser as the only way to be `guest`."""
    guest.set_unusable_password()
    User.objects.filter(pk=guest.pk, is_guest=True).update(
        password=guest.password, device_link_serial=F("device_link_serial") + 1
    )
    auth.update_session_auth_hash(request, guest)
    signed_out_elsewhere.send(User, request=request, user=guest)


def change_password(account: User, password: str) -> None:
    account.set_password(password)
    account.save(update_fields=["password"])


def hold_active(user: User) -> None:
    """Inside a transaction: keeps `user` from being merged away or deactivated until it ends."""
    if not User.objects.select_for_update(no_key=True).filter(pk=user.pk, is_active=True).exists():
        raise Refusal("unauthorized", _("You have been signed out. Try again."), 401)


def choose_avatar(user: User, avatar: str) -> None:
    user.avatar = avatar
    user.save(update_fields=["avatar"])


def change_email(account: User, email: str) -> None:
    account.email = User.objects.normalize_email(email)
    account.save(update_fields=["email"])


def issue_token(user: User, label: str = "") -> str:
    token = secrets.token_urlsafe(32)
    Token.objects.create(user=user, digest=token_digest(token), label=label)
    return token


def user_for_token(token: str) -> User | None:
    return User.objects.filter(tokens__digest=token_digest(token), is_active=True).first()


def token_digest(token: str) -> str:
    # A token has 256 random bits, so a fast hash without salt is enough.
    return hashlib.sha256(token.encode(errors="backslashreplace")).hexdigest()


def _lock_guest(guest: User) -> User | None:
    """The guest's row as it is now; None if another request has signed them up or in."""
    return (
        User.objects.select_for_update().filter(pk=guest.pk, is_guest=True, is_active=True).first()
    )


def _checked(typed: str) -> str:
    name = tidy_name(typed)
    try:
        validate_name(name)
    except ValidationError as error:
        raise Refusal("bad_field", f"name: {error.messages[0]}") from None
    return name


MOST_TOKENS = 20


@transaction.atomic
def make_token(account: User, label: str) -> str:
    hold_active(account)
    if account.tokens.count() >= MOST_TOKENS:
        message = _("You have reached the limit of tokens (%(most)s). Revoke one first.")
        raise Refusal("too_many_tokens", message % {"most": MOST_TOKENS}, 429)
    return issue_token(account, label)


def revoke_token(account: User, token_id: int) -> None:
    account.tokens.filter(pk=token_id).delete()


def deactivate(user: User, by: User) -> bool:
    """False if `user` was inactive already."""
    if user == by:
        raise Refusal("forbidden", _("You cannot deactivate yourself."), 403)
    if (user.is_staff or user.is_superuser) and not by.is_superuser:
        raise Refusal("forbidden", _("Only a superuser can deactivate a member of staff."), 403)
    with transaction.atomic():
        active = User.objects.select_for_update(no_key=True).filter(pk=user.pk, is_active=True)
        if current := active.first():
            current.is_active = False
            current.save(update_fields=["is_active"])  # its signal ends their matches
    return current is not None
