"""Users, whether account holders or guests, and what lets a browser or a program act as one."""

import secrets
from collections.abc import Collection
from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.utils.translation import gettext_lazy as _

from .look_alikes import look_alike, looks_key
from .names import MAX_NAME_LENGTH, name_key, tidy_name, validate_name

NAME_TAKEN = _("An account with this name already exists.")
NAME_LOOKS_TAKEN = _("This name looks too much like another account’s. Add something to it.")


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """Django finds users through this, both at sign-in and in `createsuperuser`."""
        return self.get(username_key=name_key(username or ""))

    def has_look_alike(self, name: str, but: int | None = None) -> bool:
        near = self.filter(looks_key=looks_key(name), is_guest=False).exclude(pk=but or 0)
        return any(look_alike(name, other) for other in near.values_list("username", flat=True))


class User(auth.AbstractUser):
    """An account is shown by its username. Guests may share a name, so theirs is only a label."""

    username = models.CharField(
        _("name"),
        max_length=MAX_NAME_LENGTH,
        unique=True,
        validators=[validate_name],
        error_messages={"unique": NAME_TAKEN},
    )
    username_key = models.TextField(unique=True, editable=False)
    looks_key = models.TextField(db_index=True, editable=False, db_default="")  # of an account
    name = models.CharField(
        _("shown as"), max_length=MAX_NAME_LENGTH, blank=True, validators=[validate_name]
    )
    is_guest = models.BooleanField(_("guest"), default=False)
    avatar = models.CharField(max_length=16, blank=True, db_default="")  # else drawn from the name
    # If not, the account is not found by name either, nor shown as online.
    takes_challenges = models.BooleanField(_("takes challenges"), default=True, db_default=True)
    # Part of every device link's signature: raising it withdraws the links made so far.
    device_link_serial = models.PositiveIntegerField(default=0, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        verbose_name = _("user")
        verbose_name_plural = _("users")
        constraints = [
            models.CheckConstraint(condition=~models.Q(name=""), name="user_has_a_name"),
        ]

    def __str__(self) -> str:
        return str(_("%(name)s (guest)") % {"name": self.name}) if self.is_guest else self.name

    def save(self, **options: Any) -> None:
        self.username_key = name_key(self.username)
        self.looks_key = "" if self.is_guest else looks_key(self.username)
        if not (self.is_guest and self.name):
            self.name = self.username
        if "username" in (options.get("update_fields") or ()):
            options["update_fields"] = {
                *options["update_fields"],
                "username_key",
                "looks_key",
                "name",
            }
        # What follows from a change, such as resigning a closed account's matches, commits with it.
        with transaction.atomic(savepoint=False):
            super().save(**options)

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        # Django's own NFKC would respell names, Thai ones among them.
        return tidy_name(username) if isinstance(username, str) else username

    def validate_unique(self, exclude: Collection[str] | None = None) -> None:
        if "username" not in (exclude or ()):
            namesakes = User.objects.filter(username_key=name_key(self.username))
            if namesakes.exclude(pk=self.pk).exists():
                raise ValidationError({"username": ValidationError(NAME_TAKEN, code="unique")})
            is_new_name = not namesakes.exists()  # an old one stays, whatever it looks like
            if is_new_name and User.objects.has_look_alike(self.username, but=self.pk):
                raise ValidationError({"username": ValidationError(NAME_LOOKS_TAKEN, "unique")})
        super().validate_unique(exclude)

    def get_short_name(self) -> str:
        return self.name

    def get_full_name(self) -> str:
        return self.name


class Token(models.Model):
    """Lets a program act as a user. Only its SHA-256 is kept, so it can be shown just once."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens", verbose_name=_("user"))
    digest = models.CharField(max_length=64, unique=True, editable=False)
    label = models.CharField(_("label"), max_length=60, blank=True)
    created_at = models.DateTimeField(_("created"), auto_now_add=True)

    class Meta:
        verbose_name = _("API token")
        verbose_name_plural = _("API tokens")

    def __str__(self) -> str:
        return self.label or str(_("API token"))


class HourlyCount(models.Model):
    """How often one address has done something in the hour that ends at `until`."""

    network = models.CharField(max_length=39, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    until = models.DateTimeField(db_index=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.network


class Arrivals(HourlyCount):
    """New guests and accounts."""


class CodeAttempts(HourlyCount):
    """Device codes typed wrongly."""


class DeviceCode(models.Model):
    """A guest's device link in a form short enough to type."""

    digest = models.CharField(max_length=64, primary_key=True)
    guest = models.ForeignKey(User, models.CASCADE, related_name="device_codes")
    serial = models.PositiveIntegerField()  # the guest's `device_link_serial` when it was made
    until = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return str(self.guest_id)


class Submission(models.Model):
    """A form that was sent lately, with its sealed answer once there is one."""

    digest = models.CharField(max_length=64, primary_key=True)
    answer = models.TextField(blank=True)
    until = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.digest


def new_site_key() -> str:
    return secrets.token_hex(5)


class Site(models.Model):
    """One row. Its key tells this site's cookies from those of others on the same host."""

    key = models.CharField(max_length=16, default=new_site_key)

    def __str__(self) -> str:
        return self.key
