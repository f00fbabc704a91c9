"""The people whom a player plays, who of them is online, and finding others by name."""

from collections import defaultdict
from collections.abc import Collection, Hashable
from contextlib import suppress
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import cache
from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Length
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.accounts.searching import users_named
from games.accounts.services import hold_active
from games.models import Regular
from games.refusals import Refusal
from games.services.blocking import blocked_in_row, require_not_blocking
from games.services.queries import among

from . import online
from .profiles import head_to_head, recent_opponents

MOST_FOUND = 20
How = Regular.How


@dataclass(frozen=True, slots=True)
class Listed:
    user: User
    is_online: bool


def regulars_of(user_id: int) -> list[Listed]:
    """Those online first, and then by name."""
    rows = _listed().filter(user=user_id).select_related("other")
    here = set(_online(rows).values_list("other", flat=True))
    found = [Listed(row.other, row.other_id in here) for row in rows]
    return sorted(found, key=lambda it: (not it.is_online, it.user.name.casefold(), it.user.pk))


def is_regular(user_id: int | None, other_id: int) -> bool:
    return _listed().filter(user=user_id or 0, other=other_id).exists()


def note_opponents(user: User) -> None:
    """Called when the list is about to be shown, so that a match's last move does no more work."""
    recent = {each.pk for each in recent_opponents(user.pk)}
    known = Regular.objects.filter(user=user, other__in=recent).values_list("other", flat=True)
    if new := recent - set(known):
        with suppress(Refusal), transaction.atomic():
            hold_active(user)
            _make_room(user, len(new), sparing=recent)
            room = max(0, settings.REGULARS_PER_PLAYER - _listed().filter(user=user).count())
            rows = [Regular(user=user, other_id=each, how=How.PLAYED) for each in new]
            Regular.objects.bulk_create(rows[:room], ignore_conflicts=True)


@transaction.atomic
def add(user: User, other: User) -> None:
    hold_active(user)
    require_not_blocking(user.pk, other.pk)
    if not is_regular(user.pk, other.pk):
        require_known(user, other)
        _make_room(user, 1)
        if _listed().filter(user=user).count() >= (most := settings.REGULARS_PER_PLAYER):
            message = _("You have reached the limit of regulars (%(most)s). Remove one first.")
            raise Refusal("too_many_regulars", message % {"most": most}, 429)
    Regular.objects.update_or_create(user=user, other=other, defaults={"how": How.ADDED})


@transaction.atomic
def remove(user: User, other: User) -> None:
    hold_active(user)
    if head_to_head(user.pk, other.pk).met:
        Regular.objects.update_or_create(user=user, other=other, defaults={"how": How.REMOVED})
    else:
        Regular.objects.filter(user=user, other=other).delete()


def require_known(user: User, other: User | None) -> User:
    """Anybody may turn to an account, but to a guest only someone who has played them."""
    if (
        other is None
        or other == user
        or (other.is_guest and not head_to_head(user.pk, other.pk).met)
    ):
        message = _("Choose another account, or a guest with whom you have finished a match.")
        raise Refusal("not_an_opponent", message, 403)
    return other


def look_up(user: User, name: str) -> list[User]:
    """The shortest names first, so that a whole name is never crowded out."""
    _count_look_up(user)
    accounts = users_named(name).filter(is_guest=False, is_active=True, takes_challenges=True)
    return list(accounts.exclude(pk=user.pk).order_by(Length("name"), "name")[:MOST_FOUND])


def take_challenges(account: User, is_wanted: bool) -> None:
    User.objects.filter(pk=account.pk, is_guest=False).update(takes_challenges=is_wanted)


def online_fingerprints(user_ids: Collection[int]) -> dict[int, Hashable]:
    """For the lobby, which names only those who are online. Most rows never leave the database."""
    has_any = Exists(_listed().filter(user=OuterRef("pk")))
    keepers = User.objects.filter(has_any, pk__in=among(user_ids)).values_list("pk", flat=True)
    nobody: dict[int, Hashable] = dict.fromkeys(keepers, frozenset())
    return nobody | _by_user(_online(_listed().filter(user__in=among(nobody)))) if nobody else {}


def list_fingerprints(user_ids: Collection[int]) -> dict[int, Hashable]:
    rows = _listed().filter(user__in=among(user_ids))
    here = _by_user(_online(rows))
    return {user_id: (each, here.get(user_id)) for user_id, each in _by_user(rows).items()}


def hand_over(guest: User, account: User) -> None:
    """Where both had a row for someone, the account's stands."""
    pair = (guest, account)
    Regular.objects.filter(user__in=pair, other__in=pair).delete()
    for mine, theirs in (("user", "other"), ("other", "user")):
        taken = Regular.objects.filter(**{mine: account}).values(theirs)
        rows = Regular.objects.filter(**{mine: guest})
        rows.filter(**{f"{theirs}__in": taken}).delete()
        rows.update(**{mine: account})


def _listed() -> QuerySet[Regular]:
    rows = Regular.objects.filter(~Q(how=How.REMOVED), other__is_active=True)
    return rows.filter(~blocked_in_row("user", "other"))


def _online(rows: QuerySet[Regular]) -> QuerySet[Regular]:
    # The sum keeps SQLite from looking up every pair of a reader and someone online.
    here = rows.alias(key=F("other") + 0).filter(key__in=among(online.everyone().user_ids))
    return here.filter(~blocked_in_row("other", "user"), other__takes_challenges=True)


def _by_user(rows: QuerySet[Regular]) -> dict[int, Hashable]:
    found = defaultdict(set)
    columns = ("other", "other__name", "other__is_guest", "other__takes_challenges")
    for user_id, *other in rows.values_list("user", *columns):
        found[user_id].add(tuple(other))
    return {user_id: frozenset(others) for user_id, others in found.items()}


def _make_room(user: User, wanted: int, sparing: Collection[int] = ()) -> None:
    """On a full list, those who came onto it by themselves give way, the earliest first."""
    rows = _listed().filter(user=user)
    if (over := rows.count() + wanted - settings.REGULARS_PER_PLAYER) > 0:
        played = rows.filter(how=How.PLAYED).exclude(other__in=sparing).order_by("since")
        Regular.objects.filter(pk__in=list(played.values_list("pk", flat=True)[:over])).delete()


def _count_look_up(user: User) -> None:
    """Each process counts for itself, as it is its own time that it guards."""
    key = f"look-ups:{user.pk}"
    cache.add(key, 0, 60)
    with suppress(ValueError):  # the minute has just ended
        if cache.incr(key) > (most := settings.LOOK_UPS_PER_MINUTE):
            message = _(
                "You have reached the limit of searches (%(most)s a minute). Wait a moment."
            )
            raise Refusal("rate_limited", message % {"most": most}, 429)
