"""The page that teaches the game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.engine import PRESETS
from games.pages.playing.forms import DEFAULT_PRESET, NewTableForm
from games.pages.presets import PRESET_HINTS, PRESET_NAMES

from .examples import sample_hand, worked_examples


@require_safe
def how_to_play(request: HttpRequest) -> HttpResponse:
    rules = PRESETS[DEFAULT_PRESET]
    context = {
        "rules": rules,
        "sample": sample_hand(),
        "examples": worked_examples(rules),
        "presets": [(name, PRESET_HINTS[key]) for key, name in PRESET_NAMES.items()],
        # House rules are explained in the very words that a host chooses them by.
        "form": NewTableForm(has_name=True),
    }
    return render(request, "rules/rules.html", context)
