"""The files that a record-keeper takes away, made a batch of matches at a time."""

import json
from collections.abc import Iterator
from datetime import datetime, tzinfo

from django.db.models import QuerySet
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from games import engine
from games.models import Match
from games.services.history.archive import ArchivedMatch, archived, in_batches, labels_of
from games.services.history.verifying import faults

from .spreadsheets import Row, as_text, csv_chunks
from .wording import ending, length, rules_name
from .zipping import File, zipped


def results_csv(matches: QuerySet[Match], zone: tzinfo) -> Iterator[bytes]:
    by_seat = (_("Player %(n)s"), _("Score %(n)s"), _("With bonuses %(n)s"))
    words = (
        *(str(Match._meta.verbose_name), _("created"), _("finished"), _("state")),
        *(heading % {"n": n} for heading in by_seat for n in (1, 2)),
        *(_("winner"), _("way of ending"), _("rules"), _("Target"), _("rated"), _("annulled")),
    )
    headings = [capfirst(word) for word in words]
    batches = ([_result(row, zone) for row in rows] for rows in in_batches(matches))
    yield from csv_chunks(headings, batches)


def _result(match: Match, zone: tzinfo) -> Row:
    names = [as_text(label) for label in labels_of(match)]
    seats = list(match.seats.all())
    empty = [None] * (2 - len(seats))
    return (
        *(as_text(match.pk), _time(match.created_at, zone), _time(match.finished_at, zone)),
        *(match.get_status_display(), *names),
        *(*(seat.score for seat in seats), *empty),
        *(*(seat.final for seat in seats), *empty),
        None if match.winner is None else names[match.winner],
        *(ending(match), rules_name(match), length(match)),
        *(_("Yes") if flag else _("No") for flag in (match.rated, match.annulled)),
    )


def _time(at: datetime | None, zone: tzinfo) -> str:
    return at.astimezone(zone).isoformat(" ", "seconds") if at else ""


def records_zip(matches: QuerySet[Match], zone: tzinfo) -> Iterator[bytes]:
    return zipped(
        [_record_file(one, zone) for one in archived(rows)] for rows in in_batches(matches)
    )


def _record_file(match: ArchivedMatch, zone: tzinfo) -> File:
    row = match.row
    name = f"{row.created_at.astimezone(zone):%Y-%m-%d}-{row.pk}"
    changed_at = row.changed_at.astimezone(zone)
    try:
        text = json.dumps(match.record().as_dict(), ensure_ascii=False)
    except engine.GinError as error:  # one damaged match must not cut the download short
        return f"{name}.damaged.txt", changed_at, error.translated(_).encode()
    return f"{name}.json", changed_at, text.encode()


def verdicts_csv(matches: QuerySet[Match]) -> Iterator[bytes]:
    batches = (
        [(as_text(table_id), as_text(fault) or _("No fault")) for table_id, fault in faults(rows)]
        for rows in in_batches(matches)
    )
    yield from csv_chunks((capfirst(str(Match._meta.verbose_name)), _("Verdict")), batches)
