"""Making a table, sitting down at one, and cancelling one."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games import engine, models
from games.accounts.models import User
from games.accounts.services import hold_active
from games.refusals import Refusal
from games.services.blocking import require_not_blocking
from games.services.tables.changes import advanced, change
from games.services.tables.downtime import quicken_pulse
from games.services.tables.keys import unguessable
from games.services.tables.loading import forget, load_table, require_welcome
from games.services.tables.news import News, outbox
from games.services.tables.options import BadField, TableOptions
from games.services.tables.table import EventLink, Player, Shoulder, Table, new_secret, nobody_ready
from games.services.tables.timing import allowance, is_on_the_clock

from .lobby import unfinished_events_of, unfinished_of
from .play import require_seat


@transaction.atomic
def create_table(user: User, options: TableOptions) -> Table:
    options.check()
    if options.rated and user.is_guest:
        raise BadField("rated", _("A rated match needs an account."))
    hold_active(user)
    require_room_for_a_table(user.pk)
    opponent = Player.computer(options.bot) if options.bot else None
    return lay_table(new_table_id(), options, (Player.of(user), opponent))


def new_table_id() -> str:
    return unguessable(14)


def lay_table(
    table_id: str, options: TableOptions, players: tuple[Player | None, Player | None]
) -> Table:
    table = new_table(table_id, options, players)
    lay_tables([table])
    return table


def new_table(
    table_id: str,
    options: TableOptions,
    players: tuple[Player | None, Player | None],
    event: EventLink | None = None,
    dealer: int | None = None,
) -> Table:
    """One that has yet to be laid."""
    match = engine.Match(options.rules, secrets.randbelow(2) if dealer is None else dealer)
    table = Table(
        table_id, unguessable(20), options, players, match, new_secret(), nobody_ready(options)
    )
    table = replace(table, event=event)
    return replace(table, due_at=timezone.now() + allowance(table))


@transaction.atomic
def lay_tables(tables: Sequence[Table]) -> None:
    models.Match.objects.bulk_create(
        models.Match(
            id=table.id,
            invite=table.invite,
            rules=table.options.rules.as_dict(),
            open=table.options.open,
            spectators=table.options.spectators,
            turn_seconds=table.options.turn_seconds,
            turn_days=table.options.turn_days,
            claims=table.options.claims,
            rated=table.options.rated,
            due_at=table.due_at,
            event_id=table.event.id if table.event else None,
            is_one_hand=table.is_one_hand,
            follows_on=table.is_between_hands,
        )
        for table in tables
    )
    models.Seat.objects.bulk_create(
        models.Seat(
            match_id=table.id,
            number=number,
            user_id=player.user_id,
            bot=player.bot or "",
            ready=bool(player.bot),
            timeouts=table.timeouts[number],
            timeouts_total=table.timeouts_total[number],
        )
        for table in tables
        for number, player in enumerate(table.players)
        if player
    )
    models.Hand.objects.bulk_create(
        models.Hand(match_id=table.id, number=1, dealer=table.match.dealer, secret=table.secret)
        for table in tables
    )
    if any(is_on_the_clock(table) or table.awaits_arrivals for table in tables):
        quicken_pulse()


@transaction.atomic
def join_table(table_id: str, user: User, invite: str = "") -> Table:
    """Give `user` the free seat. Someone who already sits at the table keeps theirs."""

    def decide(table: Table) -> Table:
        if table.seat_of(user.pk) is not None:
            return table
        require_free_seat(table, user, invite)
        # An onlooker who sits down opposite must not go on seeing the host's cards.
        shoulder = table.shoulders[0] if table.shoulder_of(user.pk) is None else Shoulder()
        players = (table.players[0], Player.of(user))
        return advanced(table, players=players, shoulders=(shoulder, Shoulder()))

    hold_active(user)
    table = change(table_id, decide)
    if table.is_full:
        models.Challenge.objects.filter(match=table.id).delete()
    return table


def seat_kept_for(table: Table) -> User | None:
    """The player who is challenged at this table, until they answer."""
    challenge = models.Challenge.objects.filter(match=table.id).select_related("receiver").first()
    return challenge.receiver if challenge else None


def require_free_seat(table: Table, user: User | None, invite: str) -> None:
    """`user` is None for a visitor who has yet to type a name."""
    require_welcome(table, user.pk if user else None)
    if challenged := seat_kept_for(table):
        if user != challenged:
            raise Refusal("seat_kept", _("This seat is kept for another player."), 403)
    elif not (table.options.open or table.invite_fits(invite)):
        raise Refusal("wrong_invite", _("This invite is not for this table."), 403)
    if table.is_full or table.status != "waiting":
        raise Refusal("table_full", _("Someone else has taken the seat."), 409)
    if table.options.rated and (user is None or user.is_guest):
        raise Refusal("account_needed", _("A rated match needs an account."), 403)
    if user:
        require_not_blocking(user.pk, table.user_ids[0])
        require_room_for_a_table(user.pk)


def require_room_for_a_table(user_id: int | None) -> None:
    most = settings.TABLES_PER_PLAYER
    if unfinished_of(user_id).count() + unfinished_events_of(user_id).count() >= most:
        message = _("You have reached the limit of unfinished tables (%(most)s). Finish one first.")
        raise Refusal("too_many_tables", message % {"most": most}, 429)


def cancel_table(table_id: str, user: User) -> None:
    """Either player may, until the first deal."""
    table = load_table(table_id)
    require_seat(table, user.pk)
    if table.event:
        raise Refusal(
            "in_event", _("This table is part of an event, so it cannot be cancelled."), 409
        )
    models.Seek.objects.filter(user=user, match=table_id).delete()
    if not remove_waiting(table_id):
        raise Refusal("started", _("The match has begun, so it can only be resigned."), 409)


def remove_waiting(table_id: str, revision: int | None = None) -> bool:
    """Remove a table before its first deal, unless it is an event's or is past `revision`."""
    with transaction.atomic():
        # The lock keeps a deal from slipping in between the check and the delete.
        row = models.Match.objects.select_for_update().filter(pk=table_id).first()
        if (
            row is None
            or row.event_id is not None
            or row.status != models.Match.Status.WAITING
            or revision not in (None, row.revision)
        ):
            return False
        row.delete()
    forget(table_id)
    transaction.on_commit(partial(outbox.put, News("removed", table_id)))
    return True
