"""The form that makes a table."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.engine import PRESETS, RANGES, parse_rules
from games.pages.presets import PRESET_HINTS, PRESET_NAMES
from games.pages.visitors import SitDownForm
from games.protocol import Spectators
from games.refusals import Refusal
from games.services.events.options import EventOptions
from games.services.tables.options import LEVEL_NAMES, BadField, TableOptions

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


DEFAULT_PRESET = "classic"
OPEN_TABLE_SECONDS = 45  # strangers want a clock; friends may play over days
DAY = 24 * 3600  # the form's one clock is in seconds
PARTNERS_TARGET = 125  # suggested in place of the usual one
FORMAT_FOR = {"3": "three", "4": "partners"}  # by the number of players
HOUSE_RULES = [
    (
        _("Going out"),
        [
            "knock_limit",
            "undercut_bonus",
            "gin_bonus",
            "big_gin_bonus",
            "oklahoma",
            "spades_double",
        ],
    ),
    (_("The cards"), ["open_pile", "return_upcard", "last_chance"]),
    (
        _("The match"),
        ["hands", "next_dealer", "game_bonus", "box_bonus", "shutout_bonus", "hollywood"],
    ),
]
PLAYERS_HINTS = {
    "2": _("One against one."),
    "3": _("The loser sits out a hand."),
    "4": _("Partners: two against two."),
}
SEAT_HINTS = {
    "invite": _("You get a link to send them."),
    "open": _("The table is listed in the lobby, and anyone may watch."),
    "computer": _("It sees only what you would see in its seat, and offers hints."),
}


def _clock_choices() -> list[tuple[int | str, str]]:
    timed = (
        (
            seconds,
            ngettext("%(count)s second a turn", "%(count)s seconds a turn", seconds)
            % {"count": seconds},
        )
        for seconds in (15, 30, OPEN_TABLE_SECONDS, 60, 120, 300)
    )
    slow = (
        (
            days * DAY,
            ngettext("%(count)s day a turn", "%(count)s days a turn", days) % {"count": days},
        )
        for days in (1, 2, 3, 7, 14)
    )
    return [("", gettext("No clock")), *timed, *slow]


class NewTableForm(SitDownForm):
    partners_target = PARTNERS_TARGET

    players = forms.ChoiceField(
        label=_("How many are playing"),
        choices=[("2", _("Two")), ("3", _("Three")), ("4", _("Four"))],
        widget=Tiles(PLAYERS_HINTS),
        required=False,  # a page left open since the first release does not ask
    )
    preset = forms.ChoiceField(
        label=_("Game"), choices=list(PRESET_NAMES.items()), widget=Tiles(PRESET_HINTS)
    )
    # The preset that filled the rule fields. It lags behind `preset` if the page's script has
    # not run, and then the fields that the host left alone follow `preset` here.
    shown_preset = forms.CharField(widget=forms.HiddenInput, required=False)
    seat = forms.ChoiceField(
        label=_("Opponent"),
        choices=[("invite", _("A friend")), ("open", _("Anyone")), ("computer", _("The computer"))],
        widget=Tiles(SEAT_HINTS),
    )
    level = forms.ChoiceField(
        label=_("Strength"), choices=list(LEVEL_NAMES.items()), initial="medium", required=False
    )
    spectators = forms.ChoiceField(
        label=_("Who may watch"),
        choices=[("anyone", _("Anyone")), ("link", _("With the link")), ("nobody", _("Nobody"))],
    )
    turn_seconds = forms.TypedChoiceField(
        label=_("Clock"), choices=_clock_choices, coerce=int, empty_value=None, required=False
    )
    rated = SwitchField(
        _("Rated"), _("The result changes both ratings. It takes a clock and two accounts.")
    )

    target = PointsField("target", _("Points to win"))
    knock_limit = PointsField("knock_limit", _("Knock limit"))
    undercut_bonus = PointsField("undercut_bonus", _("Undercut bonus"))
    gin_bonus = PointsField("gin_bonus", _("Gin bonus"))
    big_gin_bonus = PointsField(
        "big_gin_bonus", _("Big gin bonus"), required=False, help_text=_("Empty for no big gin.")
    )
    oklahoma = SwitchField(
        _("Oklahoma knocking"), _("The first upcard’s value replaces the knock limit.")
    )
    spades_double = SwitchField(
        _("Spades double"), _("A spade as the first upcard doubles that hand’s points.")
    )
    open_pile = SwitchField(_("Open pile"), _("You may look through the pile."))
    return_upcard = SwitchField(
        _("Throw back"), _("A card taken from the pile may be thrown straight back.")
    )
    last_chance = SwitchField(
        _("Last chance"),
        _("When the stock runs out, the last discard may still be taken to go out."),
    )
    next_dealer = forms.ChoiceField(
        label=_("Next dealer"),
        choices=[
            ("alternate", _("Take turns")),
            ("winner", _("The winner")),
            ("loser", _("The loser")),
        ],
    )
    game_bonus = PointsField("game_bonus", _("Game bonus"), help_text=_("For winning the match."))
    box_bonus = PointsField("box_bonus", _("Box bonus"), help_text=_("For each hand won."))
    shutout_bonus = PointsField(
        "shutout_bonus", _("Shutout bonus"), help_text=_("For winning without losing a hand.")
    )
    hands = PointsField(
        "hands", _("Number of hands"), required=False, help_text=_("Empty to play to the points.")
    )
    hollywood = SwitchField(
        _("Hollywood scoring"), _("Three games are scored at once, each to the target.")
    )

    def __init__(
        self,
        *args: Any,
        has_name: bool,
        is_open: bool = False,
        may_rate: bool = False,
        players: str | None = None,
        **kwargs: Any,
    ) -> None:
        initial = PRESETS[DEFAULT_PRESET].as_dict() | {
            "players": players if players in FORMAT_FOR and not is_open else "2",
            "preset": DEFAULT_PRESET,
            "shown_preset": DEFAULT_PRESET,
            "seat": "open" if is_open else "invite",
            "turn_seconds": OPEN_TABLE_SECONDS if is_open else "",
        }
        if initial["players"] == "4":
            initial["target"] = PARTNERS_TARGET
        super().__init__(*args, has_name=has_name, initial=initial, **kwargs)
        self.fields["target"].widget.attrs["data-partners"] = PARTNERS_TARGET
        self.fields["turn_seconds"].widget.attrs["data-open"] = OPEN_TABLE_SECONDS
        self.may_rate = may_rate
        if not has_name and not self.is_bound:
            self.fields["name"].widget.attrs["autofocus"] = True

    def clean(self) -> dict[str, Any] | None:
        if not self.errors and self.format:
            self._refuse_what_takes_two()
        if not self.errors and (rules := self._rules())["hollywood"] and rules["hands"]:
            reason = _("Hollywood is played to the points: leave this empty, or turn it off.")
            self.add_error("hands", reason)
        return super().clean()

    @property
    def format(self) -> str | None:
        """None for two players."""
        return FORMAT_FOR.get(self.cleaned_data.get("players", ""))

    def add_refusal(self, refusal: Refusal) -> None:
        if isinstance(refusal, BadField) and refusal.field in self.fields:
            self.add_error(refusal.field, refusal.reason)
        else:
            self.add_error(None, str(refusal.message))

    def presets_json(self) -> str:
        return json.dumps({key: asdict(rules) for key, rules in PRESETS.items()})

    def house_rules(self) -> Iterator[tuple[str, list[forms.BoundField]]]:
        for heading, keys in HOUSE_RULES:
            yield str(heading), [self[key] for key in keys]

    def has_house_rule_errors(self) -> bool:
        return any(key in self.errors for _heading, keys in HOUSE_RULES for key in keys)

    def table_options(self) -> TableOptions:
        is_open = self.cleaned_data.get("seat") == "open"
        is_computer = self.cleaned_data.get("seat") == "computer"
        spectators: Spectators = "anyone" if is_open else self.cleaned_data["spectators"]
        # With no clock, a stranger who is losing could simply walk away.
        clock = self.cleaned_data["turn_seconds"] or (OPEN_TABLE_SECONDS if is_open else 0)
        days, seconds = divmod(clock, DAY)
        return TableOptions(
            rules=parse_rules(self._rules()),
            open=is_open,
            spectators=spectators,
            turn_seconds=seconds or None,
            turn_days=days or None,
            claims=bool(seconds),
            rated=self.cleaned_data["rated"] and not is_computer,
            bot=(self.cleaned_data["level"] or "medium") if is_computer else None,
        )

    def event_options(self) -> EventOptions:
        table = self.table_options()
        return EventOptions(
            format=self.format or "",
            rules=table.rules,
            spectators=table.spectators,
            turn_seconds=table.turn_seconds,
            turn_days=table.turn_days,
            claims=table.claims,
        )

    def _refuse_what_takes_two(self) -> None:
        rules, given = self._rules(), dict(self.cleaned_data)
        preset = PRESETS[given["preset"]]
        if given["seat"] != "invite":
            reason = _(
                "Three or four play by invitation, so choose “A friend”. "
                "The computer can take a free place afterwards."
            )
            self.add_error("seat", reason)
        if given["rated"]:
            self.add_error("rated", _("A game of three or four is never rated."))
        if rules["hollywood"]:
            field = "preset" if preset.hollywood else "hollywood"
            self.add_error(field, _("Hollywood is for two players."))
        if rules["hands"]:
            self.add_error("hands", _("Three or four play to the points, so leave this empty."))
        if rules["next_dealer"] != preset.next_dealer:
            reason = _("With three or four the game decides who deals, so choose “Take turns”.")
            self.add_error("next_dealer", reason)

    def _rules(self) -> dict[str, Any]:
        chosen = PRESETS[self.cleaned_data["preset"]]
        shown = PRESETS.get(self.cleaned_data["shown_preset"], chosen)
        changed = {
            key: self.cleaned_data[key]
            for key, value in asdict(shown).items()
            if self.cleaned_data[key] != value
        }
        return asdict(chosen) | changed


class ChallengeForm(NewTableForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["seat"], self.fields["players"]
