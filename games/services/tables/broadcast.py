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


class News(TypedDict):
    """It goes to the servers, each of which gives a socket only the view that is that socket's."""

    type: Literal["state", "removed", "chat"]
    table: str
    revision: NotRequired[int]
    views: NotRequired[list[str]]  # by seat
    public_view: NotRequired[str]
    users: NotRequired[list[int | None]]  # who sat where when the views were made
    onlookers: NotRequired[list[int | None]]  # and who stood behind them


def group(table_id: str) -> str:
    return f"table.{table_id}"


def table_changed(table: Table) -> None:
    _courier(
        News(
            type="state",
            table=table.id,
            revision=table.revision,
            views=[encode(state_for(table, seat)) for seat in (0, 1)],
            public_view=encode(state_for(table, None)),
            users=table.user_ids,
            onlookers=table.onlooker_ids,
        )
    )


def table_removed(table_id: str) -> None:
    _courier(News(type="removed", table=table_id))


def chat_grew(table_id: str) -> None:
    """Only a nudge: each server reads the new lines from the database, in order."""
    _courier(News(type="chat", table=table_id))


def send_through(courier: Callable[[News], None]) -> None:
    """A server installs a courier that queues, so that no move waits for Redis."""
    global _courier
    _courier = courier


@async_to_sync
async def _send_now(news: News) -> None:
    try:
        await get_channel_layer().group_send(group(news["table"]), news)
    except (RedisError, OSError) as error:
        log.warning("Redis did not take a broadcast: %s", error)


_courier: Callable[[News], None] = _send_now
