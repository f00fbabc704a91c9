"""What people call the engine's presets, and how they are told a match's goal."""

from dataclasses import replace

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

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


def goal_of(rules: Rules) -> str:
    """How the match is won, in a sentence."""
    if rules.hands:
        sentence = ngettext(
            "The higher score after %(count)s hand wins.",
            "The higher score after %(count)s hands wins.",
            rules.hands,
        )
    elif rules.hollywood:
        sentence = ngettext(
            "Three games are scored at once, each to %(points)s point.",
            "Three games are scored at once, each to %(points)s points.",
            rules.target,
        )
    else:
        sentence = ngettext(
            "The first to %(points)s point wins.",
            "The first to %(points)s points wins.",
            rules.target,
        )
    return sentence % {"count": rules.hands, "points": rules.target}


def length_of(rules: Rules) -> str:
    if rules.hands:
        return ngettext("%(count)s hand", "%(count)s hands", rules.hands) % {"count": rules.hands}
    words = ngettext("to %(points)s point", "to %(points)s points", rules.target)
    return words % {"points": rules.target}
