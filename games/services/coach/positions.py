"""The position before a move, as one player saw it."""

from typing import Any

from games.engine import Record
from games.protocol import PlayerView, bare_state
from games.review.positions import positions_of, seen_at

_NOBODY = PlayerView("", False)


def position_before(record: Record, number: int, index: int, seat: int) -> dict[str, Any]:
    """A state message with no names, and with no card that was hidden from that player."""
    match = positions_of(record, number)[index]
    seen = seen_at(record, match)  # A hand of a longer game shows that game's score.
    standing = {"rules": seen.rules.as_dict(), "scores": list(seen.scores)}
    return bare_state(match, seat, (_NOBODY, _NOBODY)) | standing
