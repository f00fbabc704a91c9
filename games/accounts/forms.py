"""The forms of the account pages, and the name field that other pages reuse."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from .names import MAX_NAME_LENGTH, tidy_name, validate_name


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
