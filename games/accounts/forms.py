"""The forms of the account pages, and the name field that other pages reuse."""

from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.contrib.auth import password_validation
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.refusals import Refusal

from .avatars import AVATARS
from .lockout import confirm_password
from .models import User
from .names import MAX_NAME_LENGTH, tidy_name, validate_name
from .services import require_free_name

PASSWORD_ADVICE = _("At least 8 characters. Avoid common passwords and your own name.")


class NameField(forms.CharField):
    """A player's name, in any script."""

    default_error_messages = {"required": _("Enter a name.")}

    def __init__(self, **options: Any) -> None:
        options.setdefault("label", _("Your name"))
        super().__init__(**options)
        self.validators = [validate_name]  # it covers NUL too, and one message is enough

    def to_python(self, value: Any) -> str:
        return tidy_name(super().to_python(value) or "")

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        defaults = {
            "maxlength": MAX_NAME_LENGTH,
            "autocomplete": "nickname",
            "spellcheck": "false",
            "dir": "auto",
        }
        return defaults | widget.attrs


class PasswordField(forms.CharField):
    def __init__(self, autocomplete: str, **options: Any) -> None:
        widget = forms.PasswordInput(attrs={"autocomplete": autocomplete})
        super().__init__(strip=False, widget=widget, **options)


class EmailField(forms.EmailField):
    def __init__(self, **options: Any) -> None:
        widget = forms.EmailInput(attrs={"autocomplete": "email"})
        super().__init__(max_length=254, widget=widget, **options)


def _account_name_input() -> forms.TextInput:
    return forms.TextInput(attrs={"autocomplete": "username", "dir": "auto"})


class GuestNameForm(forms.Form):
    name = NameField()


class SignUpForm(forms.Form):
    username = NameField(
        widget=_account_name_input(), help_text=_("Other players see it, and you sign in with it.")
    )
    password1 = PasswordField("new-password", label=_("Password"), help_text=PASSWORD_ADVICE)
    password2 = PasswordField("new-password", label=_("Password again"))
    email = EmailField(
        label=_("E-mail (optional)"),
        required=False,
        help_text=_("Used to reset a forgotten password, and for notices if you ask for them."),
    )

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        try:
            require_free_name(name)
        except Refusal as refusal:
            raise ValidationError(refusal.message, code="unique") from None
        return name

    def clean(self) -> None:
        fields = self.cleaned_data
        password, repeated = fields.get("password1"), fields.get("password2")
        if not password:
            return
        if repeated and repeated != password:
            self.add_error("password2", _("The two passwords are not the same."))
        applicant = User(username=fields.get("username", ""), email=fields.get("email", ""))
        try:
            password_validation.validate_password(password, applicant)
        except ValidationError as error:
            self.add_error("password1", error)


class SignInForm(auth_forms.AuthenticationForm):
    username = forms.CharField(label=_("Your name"), widget=_account_name_input())
    password = PasswordField("current-password", label=_("Password"))

    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": _("That name and password do not match an account."),
    }


class NewPasswordForm(auth_forms.SetPasswordForm):  # type: ignore[type-arg]
    new_password1 = PasswordField(
        "new-password", label=_("New password"), help_text=PASSWORD_ADVICE
    )
    new_password2 = PasswordField("new-password", label=_("New password again"))


class CurrentPasswordForm(forms.Form):
    """Asked before a change that could hand the account to whoever finds it signed in."""

    old_password = PasswordField("current-password", label=_("Current password"))

    def __init__(self, request: HttpRequest, user: User, **options: Any) -> None:
        self.request, self.user = request, user
        forms.Form.__init__(self, **options)  # Django's form for a new password only adds `user`

    def clean_old_password(self) -> str:
        password: str = self.cleaned_data["old_password"]
        confirm_password(self.request, self.user, password)
        return password


class ChangePasswordForm(CurrentPasswordForm, NewPasswordForm):
    field_order = ["old_password", "new_password1", "new_password2"]


class ChangeEmailForm(CurrentPasswordForm):
    email = EmailField(
        label=_("E-mail"), required=False, help_text=_("Leave it empty to remove your address.")
    )
    field_order = ["email", "old_password"]


class ResetRequestForm(forms.Form):
    email = EmailField(label=_("E-mail"))


class DeviceCodeForm(forms.Form):
    code = forms.CharField(
        label=_("Code"),
        max_length=30,
        widget=forms.TextInput(
            {"autocomplete": "one-time-code", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )


class AvatarForm(forms.Form):
    avatar = forms.ChoiceField(choices=list(AVATARS.items()), required=False)
