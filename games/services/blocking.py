"""Who has blocked whom. `club/blocks.py` makes and lifts the blocks.

A blocked player is never told, so whatever they meet must be something that also happens anyway.
"""

from collections.abc import Collection

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext_lazy as _

from games.models import Block
from games.refusals import Refusal

from .queries import among


def has_blocked(user_id: int | None, other_id: int | None) -> bool:
    if user_id is None or other_id is None:
        return False
    return Block.objects.filter(user=user_id, other=other_id).exists()


def blocked_in_row(user_field: str, other_field: str) -> Exists:
    """`has_blocked` for two fields of the rows that are being filtered."""
    return Exists(Block.objects.filter(user=OuterRef(user_field), other=OuterRef(other_field)))


def blockers_of(other_ids: Collection[int]) -> set[tuple[int, int]]:
    """Each (blocker, blocked) in which one of these is blocked."""
    return set(Block.objects.filter(other__in=among(other_ids)).values_list("user", "other"))


def kept_apart(user_ids: Collection[int]) -> set[tuple[int, int]]:
    """Each block that involves one of these, both ways round."""
    ids = among(user_ids)
    pairs = set(
        Block.objects.filter(Q(user__in=ids) | Q(other__in=ids)).values_list("user", "other")
    )
    return pairs | {(second, first) for first, second in pairs}


def require_not_blocking(user_id: int | None, other_id: int | None) -> None:
    """Only the one who made the block is given this reason."""
    if has_blocked(user_id, other_id):
        raise Refusal("blocking", _("You have blocked this player. Unblock them first."), 409)
