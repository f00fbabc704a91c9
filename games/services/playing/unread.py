"""How far a player has read the players' chat, so that the lobby and their other devices know."""

from django.db.models import Count, Exists, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from games.models import Block, ChatLine, Seat
from games.refusals import Refusal

from .chat import Talker, Venue, heard_line


def mark_read(talker: Talker, number: int) -> bool:
    """That line and all before it. Says whether the mark moved."""
    if not talker.is_player:
        raise Refusal("not_seated", _("You have no seat at this table."), 403)
    heard_line(talker, number)
    behind = _places(talker.venue, talker.user_id).filter(chat_heard__lt=number)
    return bool(behind.update(chat_heard=number))


def read_up_to(venue: Venue, user_id: int | None) -> int:
    return _places(venue, user_id).values_list("chat_heard", flat=True).first() or 0


def count() -> Coalesce:
    """For each row of seats. Their own lines do not count, nor do those of a blocked player."""
    lines = ChatLine.objects.filter(
        match=OuterRef("match"), channel="players", number__gt=OuterRef("chat_heard")
    )
    lines = lines.exclude(author=OuterRef("user"))
    blocked = Block.objects.filter(user=OuterRef(OuterRef("user")), other=OuterRef("author"))
    heard = lines.filter(~Exists(blocked))
    return Coalesce(Subquery(heard.values("match").annotate(lines=Count("pk")).values("lines")), 0)


def _places(venue: Venue, user_id: int | None) -> QuerySet[Seat]:
    return Seat.objects.filter(**venue.key, user=user_id or 0)
