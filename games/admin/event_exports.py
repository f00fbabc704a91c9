"""Events' standings and pairings as rows, for their pages and for spreadsheets."""

from collections.abc import Callable, Iterator

from django.db.models import QuerySet
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games import formats, models
from games.services.events.event import Event
from games.services.events.listing import event_of, with_entrants

from .spreadsheets import Row, as_text, csv_chunks


def names_in(event: Event) -> list[str]:
    return [player.label if player else "" for player in event.players]


def result_in_words(result: formats.Result | None) -> str:
    return {
        None: _("Playing"),
        "win": pgettext("result", "Win"),
        "draw": pgettext("result", "Draw"),
        "walkover": _("Walkover"),
        "bye": _("Bye"),
        "none": _("No winner"),
    }[result]


def standings_csv(events: QuerySet[models.Event]) -> Iterator[bytes]:
    headings = (
        *(pgettext("standings", "Rank"), _("Player"), _("Points"), _("With bonuses")),
        *(_("Wins"), pgettext("results", "Draws"), _("Losses")),
        *(_("Opponents’ points"), _("Score difference"), _("left")),
    )
    return _csv(events, headings, _standings)


def pairings_csv(events: QuerySet[models.Event]) -> Iterator[bytes]:
    by_seat = (_("Player %(n)s"), _("Score %(n)s"))
    headings = (
        *(_("Round"), str(models.Match._meta.verbose_name)),
        *(heading % {"n": n} for heading in by_seat for n in (1, 2)),
        *(_("Outcome"), _("winner"), _("corrected")),
    )
    return _csv(events, headings, _pairings)


def _csv(
    events: QuerySet[models.Event],
    headings: tuple[str, ...],
    rows_of: Callable[[Event], Iterator[Row]],
) -> Iterator[bytes]:
    """One event at a time, so that no cursor stays open for a slow reader."""

    def batch(event_id: str) -> list[Row]:
        return [
            (as_text(row.pk), as_text(row.title), row.format_name, *cells, _yes(row.annulled))
            for row in with_entrants(models.Event.objects.filter(pk=event_id))
            for cells in rows_of(event_of(row))
        ]

    ids = list(events.order_by("created_at").values_list("pk", flat=True))
    words = (_("event"), _("name"), _("format"), *headings, _("annulled"))
    yield from csv_chunks([capfirst(word) for word in words], map(batch, ids))


def _standings(event: Event) -> Iterator[Row]:
    names = names_in(event)
    for each in event.format.standings(event.progress):
        if not event.entrants[each.player]:
            continue
        more: Row = [None] * 5
        if isinstance(each, formats.Placing):
            more = (each.wins, each.draws, each.losses, each.opponents_points, each.difference)
        how = event.how_left(each.player)
        left = str(models.Entrant.Left(how).label) if how else ""
        yield (each.rank, as_text(names[each.player]), each.points, each.final, *more, left)


def _pairings(event: Event) -> Iterator[Row]:
    names = [as_text(name) for name in names_in(event)]
    for number, pairings in enumerate(event.rounds, 1):
        for each in pairings:
            first, second = (*(names[player] for player in each.players), "")[:2]
            scores: Row = each.scores if each.table and each.result else (None, None)
            winner = None if each.winner is None else names[each.winner]
            table, result = as_text(each.table or ""), result_in_words(each.result)
            yield (number, table, first, second, *scores, result, winner, _yes(each.corrected))


def _yes(flag: bool) -> str:
    return _("Yes") if flag else _("No")
