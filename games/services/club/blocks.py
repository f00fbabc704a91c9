"""Blocking and unblocking. `services/blocking.py` answers who has blocked whom."""

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.accounts.services import hold_active
from games.models import Block, Seat
from games.refusals import Refusal
from games.services.playing import chat
from games.services.playing.lobby import pending_challenges
from games.services.playing.play import require_seat
from games.services.playing.rematch import want_rematch
from games.services.playing.seating import remove_waiting
from games.services.tables.loading import load_table


@transaction.atomic
def block(user_id: int, other_id: int) -> None:
    if user_id == other_id:
        raise Refusal("bad_message", _("You cannot block yourself."))
    hold_active(User(pk=user_id))
    most = settings.BLOCKS_PER_PLAYER
    if blocks_by(user_id).exclude(other=other_id).count() >= most:
        message = _("You have reached the limit of blocked players (%(most)s). Unblock one first.")
        raise Refusal("too_many_blocks", message % {"most": most}, 429)
    Block.objects.get_or_create(user_id=user_id, other_id=other_id)
    # The other's challenge stays, unseen and so unanswered.
    mine = pending_challenges().filter(sender=user_id, receiver=other_id)
    for table_id in mine.values_list("match", flat=True):
        remove_waiting(table_id)
    offers = Seat.objects.filter(
        user__in=(user_id, other_id), wants_rematch=True, match__rematch=""
    )
    for table_id in offers.values_list("match", flat=True):
        if set(load_table(table_id).user_ids) == {user_id, other_id}:
            want_rematch(table_id, user_id, False)


def unblock(user_id: int, other_id: int) -> None:
    Block.objects.filter(user=user_id, other=other_id).delete()


def blocks_by(user_id: int) -> QuerySet[Block]:
    blocks = Block.objects.filter(user=user_id, other__is_active=True)
    return blocks.select_related("other").order_by("-since")


def block_opponent(table_id: str, user_id: int | None) -> None:
    table = load_table(table_id)
    other_id = table.user_ids[1 - require_seat(table, user_id)]
    if user_id is None or other_id is None:
        raise Refusal("bad_message", _("There is nobody in that seat to block."))
    block(user_id, other_id)


def block_author(talker: chat.Talker, number: int) -> None:
    block(chat.require_name(talker), chat.heard_line(talker, number).author_id)


def hand_over(guest: User, account: User) -> None:
    """Blocks against the guest also stay, as their old chat lines are still in that name."""
    made = Block.objects.filter(user=guest).exclude(other=account)
    met = Block.objects.filter(other=guest).exclude(user=account)
    copies = [Block(user=account, other_id=each.other_id, since=each.since) for each in made]
    copies += [Block(user_id=each.user_id, other=account, since=each.since) for each in met]
    Block.objects.bulk_create(copies, ignore_conflicts=True)
    Block.objects.filter(user=guest).delete()
