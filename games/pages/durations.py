"""Lengths of time in words."""

from datetime import timedelta

from django.utils.translation import ngettext


def in_words(time: timedelta) -> str:
    """Whole weeks, or else days, hours, minutes and seconds, leaving out those that are 0."""
    weeks, days = (0, time.days) if time.days % 7 else (time.days // 7, 0)
    hours, minutes, seconds = time.seconds // 3600, time.seconds // 60 % 60, time.seconds % 60
    parts = (
        (weeks, ngettext("%(count)s week", "%(count)s weeks", weeks)),
        (days, ngettext("%(count)s day", "%(count)s days", days)),
        (hours, ngettext("%(count)s hour", "%(count)s hours", hours)),
        (minutes, ngettext("%(count)s minute", "%(count)s minutes", minutes)),
        (seconds, ngettext("%(count)s second", "%(count)s seconds", seconds)),
    )
    return " ".join(words % {"count": count} for count, words in parts if count)


def roughly(time: timedelta) -> str:
    steps = (timedelta(weeks=1), timedelta(days=1), timedelta(minutes=15))
    step = next((each for each in steps if time >= 3 * each), timedelta(minutes=5))
    return in_words(max(round(time / step), 1) * step)
