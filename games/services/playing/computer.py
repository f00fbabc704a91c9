"""The computer's seat. It sees that seat's view only, and moves as a person does."""

import logging
import random
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import bots, engine
from games.models import Match
from games.refusals import Refusal
from games.services.tables.changes import change
from games.services.tables.loading import NoTable, load_table
from games.services.tables.table import Table

from .play import played, require_seat

log = logging.getLogger(__name__)

SEARCH_PATIENCE = 10.0  # seconds, after which `medium` moves for `hard`
HINT_PATIENCE = 2.0  # a page takes a longer silence for a lost link
CLAIM = timedelta(seconds=SEARCH_PATIENCE + 1)


def to_move(table: Table) -> bots.Situation:
    assert table.match.turn is not None
    seen = bots.situation(table.match, table.match.turn)
    seen = replace(seen, opponent_level=table.levels[1 - seen.seat])
    if table.event and table.event.standing:  # its one hand is part of a longer game
        target, scores = table.event.standing
        return replace(seen, rules=replace(seen.rules, hands=None, target=target), scores=scores)
    return seen


def quick_move(table: Table, level: str | None = "medium") -> engine.Move:
    """A choice that needs no search."""
    assert table.match.hand
    try:
        move = bots.choose("easy" if level == "easy" else "medium", to_move(table), random.Random())
        table.match.play(move)
    except Exception as error:  # a dull move is better than a match that stands still
        log.error("The computer failed at table %s: %s", table.id, type(error).__name__)
        return engine.timeout_move(table.match.hand, drew_by_timeout=False)
    return move


def claim(table: Table) -> bool:
    """Keep other servers from the same search. If this one dies, the turn falls due again."""
    now = timezone.now()
    due = Match.objects.filter(pk=table.id, revision=table.revision, due_at__lte=now)
    return bool(due.update(due_at=now + CLAIM))


def play_found(table_id: str, version: int, move: engine.Move | None) -> None:
    """Play what the search found for that version, or `medium`'s move if it found nothing."""

    def decide(table: Table) -> Table:
        if table.version != version:
            return table
        if move:
            try:
                return played(table, move)
            except Refusal:
                log.error("The search chose an illegal move at table %s.", table_id)
        counted = replace(table, stand_in_moves=table.stand_in_moves + 1)
        return played(counted, quick_move(table))

    with suppress(NoTable):
        change(table_id, decide)


def hurry(table_id: str, user_id: int | None, version: int) -> bool:
    """Cuts the computer's pause short. Says whether there was one."""
    was_pausing = False

    def decide(table: Table) -> Table:
        nonlocal was_pausing
        require_seat(table, user_id)
        now = timezone.now()
        left = ((table.due_at or now) - now).total_seconds()  # A longer time is a search's claim.
        is_its_turn = table.computer_to_move and table.version == version
        was_pausing = is_its_turn and 0 < left <= settings.BOT_PAUSE
        return replace(table, due_at=now) if was_pausing else table

    change(table_id, decide)
    return was_pausing


def table_for_hint(table_id: str, user_id: int | None) -> Table:
    table = load_table(table_id)
    seat = require_seat(table, user_id)
    if table.event:
        raise Refusal("no_hints", _("There are no hints in an event."), 403)
    if not table.options.bot:
        raise Refusal("no_hints", _("Hints are given only in matches against the computer."), 403)
    if seat != table.match.turn:
        raise Refusal("not_your_turn", _("It is not your turn."), 409)
    return table
