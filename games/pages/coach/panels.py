"""What the coach says under a position, and the page that shows both."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.engine import Rules
from games.pages.history.review_words import cost_in_words, fault_in_words, option_in_words
from games.protocol import PlayerView
from games.review import Answer, Option
from games.review.puzzles import CLEAR
from games.services.tables.options import TableOptions


@dataclass(frozen=True, slots=True)
class Link:
    address: str
    label: str


@dataclass(slots=True)
class Panel:
    """The context of templates/coach/_panel.html."""

    grade: str = ""  # the colour of its badge
    badge: str = ""
    headline: str = ""
    sentences: list[str] = field(default_factory=list)
    options: Sequence[Option] = ()  # best first
    chosen: str = ""  # the move that was made or tried
    may_try: bool = False
    may_show: bool = False
    notes: list[str] = field(default_factory=list)
    may_share: bool = False
    onward: Link | None = None
    played: str = ""  # the move that was made at the table; a puzzle has none

    @property
    def advised(self) -> str:
        return self.options[0].move if self.options else ""

    @property
    def gives_up_points(self) -> bool:
        """The first move may be the best for winning the match, and yet plainly score less."""
        return any(each.points - self.options[0].points >= CLEAR for each in self.options)

    @property
    def may_end_void(self) -> bool:
        """Only a void hand scores nothing in every playout."""
        return any(each.points == each.win == 0 for each in self.options)

    @property
    def caption(self) -> str:
        kinds = {option.move.split()[0] for option in self.options}
        return _("Knock or play on?") if {"knock", "discard"} <= kinds else _("Move")

    @property
    def rows(self) -> list[tuple[str, str, list[str]]]:
        marks = {self.chosen: _("your answer"), self.played: pgettext("move", "played")}
        # A knock's melds are named only where they tell it from another with the same card.
        heads = [option.move.partition(":")[0] for option in self.options]
        return [
            (
                option_in_words(option.move if heads.count(head) > 1 else head),
                marks.get(option.move, ""),
                [signed(option.points), *map(percent, (option.win, option.gin, option.undercut))],
            )
            for option, head in zip(self.options, heads, strict=True)
        ]


def signed(points: float) -> str:
    return ("−" if points < 0 else "+" * (points > 0)) + number_format(abs(points), 1)


def percent(chance: float) -> str:
    return f"{round(100 * chance)}%"


def wrong_answer(answer: Answer) -> Panel:
    """It says what is wrong with the move, and leaves the best one to be found."""
    reason, move = answer.reason, answer.option.move
    return Panel(
        "mistake",
        cost_in_words(answer.cost),
        _("Not the best: %(move)s") % {"move": option_in_words(move)},
        [fault_in_words(move, reason)],
        chosen=move,
        may_try=True,
        may_show=True,
    )


def with_option(options: Iterable[Option], one: Option) -> list[Option]:
    listed = list(options)
    return listed if any(each.move == one.move for each in listed) else [*listed, one]


def panel_alone(request: HttpRequest, panel: Panel, status: int = 200) -> HttpResponse:
    return render(request, "coach/_panel.html", {"panel": panel}, status=status)


def position_page(
    request: HttpRequest,
    position: dict[str, Any],
    players: Sequence[PlayerView],
    context: dict[str, Any],
) -> HttpResponse:
    shown = {
        "position": position | {"players": msgspec.to_builtins(list(players))},
        "table": {"options": TableOptions(rules=Rules(**position["rules"]), spectators="nobody")},
        "replay": True,  # The board is not a live one.
    }
    return render(request, "coach/position.html", shown | context)
