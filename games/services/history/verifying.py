"""Checking what is stored against a replay by the engine."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from games import engine, models
from games.services.tables.loading import NoTable, forget, load_table, stored_line

from .archive import DAMAGE, ArchivedMatch, archived, with_seats


def faults(rows: Sequence[models.Match]) -> Iterator[tuple[str, str]]:
    """Each match's id with its first fault, or with "" if it is sound."""
    for match in archived(rows):
        fault = _fault(match)
        # A match in play may have moved on between two queries.
        moved_on = models.Match.objects.filter(pk=match.row.pk)
        while fault and (row := with_seats(moved_on.exclude(revision=match.row.revision)).first()):
            (match,) = archived([row])
            fault = _fault(match)
        yield match.row.pk, fault


def _fault(stored: ArchivedMatch) -> str:
    try:
        replayed = engine.replay(stored.record())
    except engine.GinError as error:
        return error.translated(_)
    return next(_differences(stored, replayed), "") or _fault_in_play(stored.row)


def _differences(stored: ArchivedMatch, replayed: engine.Match) -> Iterator[str]:
    row = stored.row
    for index, hand in enumerate(stored.hands):
        line = replayed.sheet[index] if index < len(replayed.sheet) else None
        if line != (stored_line(hand) if hand.outcome else None):
            message = _("Hand %(hand)s: the stored result is not the one that its moves give.")
            yield message % {"hand": hand.number}
    for seat in row.seats.all():
        final = replayed.final[seat.number] if replayed.final else None
        if (seat.score, seat.final) != (replayed.scores[seat.number], final):
            message = _("The stored score is not the one that the moves give, %(score)s.")
            yield message % {"score": "{} : {}".format(*replayed.scores)}
    if (row.status == row.Status.FINISHED, row.winner) != (replayed.is_over, replayed.winner):
        yield _("The stored ending is not the one that the moves give.")


def _fault_in_play(row: models.Match) -> str:
    if row.status != row.Status.PLAYING:
        return ""
    forget(row.pk)
    try:
        load_table(row.pk)
    except (*DAMAGE, NoTable):
        # The engine's own words could name a hidden card.
        return _("The hand in play does not replay.")
    return ""
