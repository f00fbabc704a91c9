"""The chart of a player's progress on their own profile, and their commonest leak in words."""

from math import ceil
from typing import Any

from django.utils.translation import gettext_lazy as _

from games.models import Puzzle
from games.services.coach.progress import FEWEST_HANDS, Period, progress_of

LEAKS = {
    "waits": _("You play on when it is time to knock."),
    "hurries": _("You knock too soon, with gin close or an undercut likely."),
    "feeds": _("You throw cards that your opponent can use. Watch what they pick up."),
    "breaks_up": _("You throw cards that are still working towards a meld."),
    "clings": _("You hold on to high or hopeless cards for too long."),
    "leaves_upcards": _("You leave upcards that would have improved your hand."),
    "takes_upcards": _(
        "You take upcards that do too little. A card from the stock is often better."
    ),
}
BAR = 0.7  # of its period's width


def progress_shown(user_id: int) -> dict[str, Any]:
    """The context of templates/players/_progress.html."""
    progress = progress_of(user_id)
    if progress.overall is None:
        return {"hands": progress.hands, "needed": FEWEST_HANDS}
    top = 2 * ceil(max(sum(each.lost.values()) for each in progress.periods) / 2) or 2
    width = 100 / len(progress.periods)
    return {
        "hands": progress.hands,
        "total": sum(progress.overall.lost.values()),
        "kinds": [(Puzzle.Theme(theme), lost) for theme, lost in progress.overall.lost.items()],
        "levels": (top, top // 2, 0),
        "blocks": [
            block | {"x": f"{(place + (1 - BAR) / 2) * width:.2f}", "width": f"{BAR * width:.2f}"}
            for place, period in enumerate(progress.periods)
            for block in _stacked(period, top)
        ],
        "first": sum(progress.periods[0].lost.values()),
        "last": sum(progress.periods[-1].lost.values()),
        "since": progress.periods[0].until,
        "until": progress.periods[-1].until,
        "leak": progress.leak and LEAKS[progress.leak],
        "leaked": progress.leaked,
    }


def _stacked(period: Period, top: int) -> list[dict[str, str]]:
    blocks, y = [], 100.0
    for theme, lost in period.lost.items():
        y -= (height := 100 * lost / top)
        blocks.append({"theme": theme, "y": f"{y:.2f}", "height": f"{height:.2f}"})
    return blocks
