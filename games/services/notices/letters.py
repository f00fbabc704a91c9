"""What a notice says, and what became of it. It is told no card, so it can name none."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.accounts.models import User
from games.models import Event, Notice

from .waits import Wait

Kind = Notice.Kind

KEPT = timedelta(days=1)  # by a push service, for a device that is off
KEPT_IF_URGENT = timedelta(minutes=5)


@dataclass(frozen=True, slots=True)
class Letter:
    title: str
    body: str
    path: str  # of the page that it opens
    is_of_use_for: timedelta = KEPT_IF_URGENT


@dataclass(frozen=True, slots=True)
class Outcome:
    failure: str = ""  # for staff. It never holds an address, as that is the player's secret.
    may_pass: bool = False
    retry_at: datetime | None = None  # if the service named a time
    is_gone: bool = False


def letter_for(wait: Wait, kind: str) -> Letter:
    """In the active language."""
    other = User.objects.filter(pk=wait.other_id).first() if wait.other_id else None
    event = Event.objects.filter(pk=wait.event).values_list("name", flat=True).first() or ""
    title, body = _words(kind, str(other) if other else _("Your opponent"), bool(wait.table))
    left = wait.deadline - timezone.now() if wait.deadline else None
    if left and left >= timedelta(minutes=2):
        body += " " + _("Time left: %(time)s.") % {"time": _time_in_words(left)}
    return Letter(
        f"{title} · {event}" if event else title,
        body,
        reverse("table", args=[wait.table]) if wait.table else reverse("event", args=[wait.event]),
        left or (KEPT_IF_URGENT if wait.is_urgent else KEPT),
    )


def letter_for_a_test() -> Letter:
    return Letter(_("Notices work"), _("This is how a table will call you."), reverse("notices"))


def _time_in_words(left: timedelta) -> str:
    """Not Django's `timeuntil`, whose Latvian has its plural forms in the wrong order."""
    # To the nearest minute, or a turn of three days would begin with two days and 23 hours.
    hours, minutes = divmod(round(left / timedelta(minutes=1)), 60)
    days, hours = divmod(hours, 24)
    parts = (
        (days, ngettext("%(count)s day", "%(count)s days", days)),
        (hours, ngettext("%(count)s hour", "%(count)s hours", hours)),
        (0 if days else minutes, ngettext("%(count)s minute", "%(count)s minutes", minutes)),
    )
    return " ".join(words % {"count": count} for count, words in parts if count)


def _words(kind: str, name: str, has_table: bool) -> tuple[str, str]:
    title, body = {
        Kind.TURN: (_("Your turn"), _("%(name)s is waiting for you.")),
        Kind.SAT_DOWN: (_("%(name)s has sat down"), _("Your table is ready.")),
        Kind.CHALLENGE: (_("%(name)s challenges you"), _("Open the table to accept or decline.")),
        Kind.REMATCH: (_("%(name)s wants to play again"), _("Come back to accept.")),
        Kind.ROUND: (
            _("Your round has begun"),
            _("Your table is ready.") if has_table else _("Your matches are ready."),
        ),
        Kind.TIME: (_("Your time is nearly up"), _("Come back to the table.")),
    }[Kind(kind)]
    return title % {"name": name}, body % {"name": name}
