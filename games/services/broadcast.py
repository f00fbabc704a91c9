"""Telling each audience of a table its news, through the channel layer.

News only speeds things up. Whatever is lost here, each server finds in the database a second later.
"""

import logging
from collections.abc import Callable
from typing import Literal, NotRequired, TypedDict

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from redis import RedisError

from .states import encode, state_for
from .table import Table

log = logging.getLogger(__name__)

AUDIENCES = (0, 1, None)  # each seat, then the spectators


class News(TypedDict):
    type: Literal["state", "removed", "chat"]
    table: str
    seat: int | None  # the audience
    text: NotRequired[str]  # what its sockets are sent
    revision: NotRequired[int]
    users: NotRequired[list[int | None]]  # who sat where when `text` was made
    onlookers: NotRequired[list[int | None]]  # and who stood behind them


def group(table_id: str, seat: int | None) -> str:
    return f"table.{table_id}.{'spectators' if seat is None else seat}"


def table_changed(table: Table) -> None:
    _courier(
        [
            News(
                type="state",
                table=table.id,
                seat=seat,
                text=encode(state_for(table, seat)),
                revision=table.revision,
                users=table.user_ids,
                onlookers=table.onlooker_ids,
            )
            for seat in AUDIENCES
        ]
    )


def table_removed(table_id: str) -> None:
    _courier([News(type="removed", table=table_id, seat=seat) for seat in AUDIENCES])


def chat_grew(table_id: str) -> None:
    """Only a nudge: each server reads the new lines from the database, in order."""
    _courier([News(type="chat", table=table_id, seat=seat) for seat in AUDIENCES])


def send_through(courier: Callable[[list[News]], None]) -> None:
    """A server installs a courier that queues, so that no move waits for Redis."""
    global _courier
    _courier = courier


@async_to_sync
async def _send_now(batch: list[News]) -> None:
    try:
        for news in batch:
            await get_channel_layer().group_send(group(news["table"], news["seat"]), news)
    except (RedisError, OSError) as error:
        log.warning("Redis did not take a broadcast: %s", error)


_courier: Callable[[list[News]], None] = _send_now
