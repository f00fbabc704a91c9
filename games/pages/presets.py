"""What people call the engine's presets."""

from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from games.engine import PRESETS, Rules

PRESET_NAMES = {
    "classic": _("Classic"),
    "bonuses": _("With bonuses"),
    "oklahoma": _("Oklahoma"),
    "straight": _("Straight"),
    "hollywood": _("Hollywood"),
}
PRESET_HINTS = {
    "classic": _("Knock with 10 or less."),
    "bonuses": _("Big gin, and extra points at the end."),
    "oklahoma": _("The first upcard sets the knock limit."),
    "straight": _("No knocking: only gin goes out."),
    "hollywood": _("Three games are scored at once."),
}


def name_of(rules: Rules) -> str:
    """The preset that these rules are, whatever their length."""
    for key, preset in PRESETS.items():
        if replace(preset, target=rules.target, hands=rules.hands) == rules:
            return str(PRESET_NAMES[key])
    return str(_("House rules"))
