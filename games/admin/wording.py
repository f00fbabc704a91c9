"""A match in a line, and its finished hands in full, worded for a record-keeper."""

from dataclasses import dataclass

from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games import engine, models
from games.engine import BadRules, parse_rules
from games.models import Event, Match
from games.pages.presets import name_of
from games.services.events.listing import Side, listing_of
from games.services.history.archive import ArchivedMatch, labels_of


def versus(game: Match | Event) -> str:
    if isinstance(game, Event) and game.is_tournament:
        return format_html("<bdi>{}</bdi>", game.title)
    names = labels_of(game) if isinstance(game, Match) else map(side_label, listing_of(game).sides)
    return format_html_join(" – ", "<bdi>{}</bdi>", ((name,) for name in names if name))


def side_label(side: Side) -> str:
    return " & ".join(player.label for player in side.players)


def score(game: Match | Event) -> str:
    if isinstance(game, Event) and game.is_tournament:
        count = len(game.entrants.all())
        return ngettext("%(count)s player", "%(count)s players", count) % {"count": count}
    if isinstance(game, Event):
        return " : ".join(str(side.points) for side in listing_of(game).sides)
    return " : ".join(str(seat.score) for seat in game.seats.all())


def rules_name(match: Match | Event) -> str:
    try:
        return name_of(parse_rules(match.rules))
    except BadRules:
        return "?"


def length(match: Match | Event) -> str:
    """The target, or the number of hands."""
    if hands := match.rules.get("hands"):
        return ngettext("%(count)s hand", "%(count)s hands", hands) % {"count": hands}
    return str(match.rules.get("target"))


def ending(match: Match) -> str:
    if match.is_draw:
        return pgettext("result", "Draw")
    if match.ended_by == Match.EndedBy.SCORE and "hands" in match.rules:
        return _("All hands played")
    return match.get_ended_by_display()


@dataclass(frozen=True, slots=True)
class HandSheet:
    number: int
    dealer: str
    outcome: str
    points: tuple[int | None, ...]  # by seat; None for whoever did not win the hand
    scores: engine.Pair  # after it
    games: tuple[engine.Game, ...]  # Hollywood's, after it
    dealt: tuple[str, ...]  # by seat
    upcard: str
    moves: list[tuple[str, str, bool]]  # who, what they did, and whether the clock did it


def hand_sheets(stored: ArchivedMatch) -> list[HandSheet]:
    """Made from the record, which holds no hand in play."""
    record = stored.record()
    by_hand: dict[int, list[engine.Match]] = {}
    for match in engine.positions(record):
        if match.hand and not match.ended:
            by_hand.setdefault(match.hands_dealt, []).append(match)
    return [_sheet(stored, matches) for matches in by_hand.values()]


def _sheet(stored: ArchivedMatch, matches: list[engine.Match]) -> HandSheet:
    names, number = labels_of(stored.row), matches[0].hands_dealt
    hands = [match.hand for match in matches if match.hand]
    result = hands[-1].result
    return HandSheet(
        number=number,
        dealer=names[hands[0].dealer],
        outcome=str(models.Hand.Outcome(result.outcome).label) if result else _("Interrupted"),
        points=tuple(
            result.points if result and result.winner == seat else None for seat in (0, 1)
        ),
        scores=matches[-1].scores,
        games=matches[-1].games,
        dealt=tuple(map(_cards, hands[0].held)),
        upcard=engine.pretty(hands[0].pile[0]),
        moves=[
            (names[hand.log[-1].seat], _worded(hand), hand.log[-1].by_clock) for hand in hands[1:]
        ],
    )


def _worded(hand: engine.Hand) -> str:
    move = hand.last_move
    assert move
    card = move.card or hand.drawn
    wordings = {
        "pass": _("passes"),
        "upcard": _("takes %(card)s from the pile"),
        "stock": _("draws %(card)s from the stock"),
        "discard": _("discards %(card)s"),
        "knock": _("discards %(card)s and goes out with %(melds)s"),
        "biggin": _("goes out with big gin"),
    }
    return wordings[move.kind] % {
        "card": engine.pretty(card) if card else "",
        "melds": " / ".join(map(_cards, move.melds or ())),
    }


def _cards(cards: engine.Cards) -> str:
    return " ".join(map(engine.pretty, cards))
