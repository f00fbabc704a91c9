"""Form fields for choosing a table's rules."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine import RANGES

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Tiles(forms.RadioSelect):
    """Radio buttons, each with a line that explains it."""

    template_name = "lobby/_tiles.html"

    def __init__(self, hints: "Mapping[str, StrOrPromise]") -> None:
        super().__init__()
        self.hints = hints

    def create_option(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(*args, **kwargs)
        return option | {"hint": self.hints[option["value"]]}


class PointsField(forms.IntegerField):
    """A rule's number, within the range that the engine allows it."""

    def __init__(self, rule: str, label: "StrOrPromise", **options: Any) -> None:
        self.least, self.most = RANGES[rule]
        widget = forms.NumberInput({"inputmode": "numeric"})
        super().__init__(
            label=label, min_value=self.least, max_value=self.most, widget=widget, **options
        )

    def clean(self, value: Any) -> Any:
        try:
            return super().clean(value)
        except forms.ValidationError:
            raise forms.ValidationError(
                _("Enter a whole number from %(least)s to %(most)s."),
                params={"least": self.least, "most": self.most},
            ) from None


class SwitchField(forms.BooleanField):
    def __init__(self, label: "StrOrPromise", help_text: "StrOrPromise") -> None:
        super().__init__(label=label, help_text=help_text, required=False)
