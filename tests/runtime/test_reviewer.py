"""The queue of reviews, on a real server."""

from pathlib import Path

import httpx
import psutil
import pytest

from tests.support.player import play_hand, seat_two

# As a server leaves them when it is killed: one claimed and begun, and one whose moves are damaged.
LEFT_BEHIND = """
from django.utils import timezone
from games.models import Move, Review
from games.review import HandReview
from games.services.history import reviews
reviews.ask("{begun}", None, "")
reviews.store(reviews.claim_next(), HandReview(1))
Review.objects.update(claimed_until=timezone.now())
reviews.ask("{damaged}", None, "")
Move.objects.filter(match="{damaged}", hand=1).update(text="pass")
"""


def two_hands(site):
    table, host, friend = seat_two(site.url, rules={"target": 1000})
    with host.connect(table) as north, friend.connect(table) as south:
        for _ in range(2):
            play_hand([north, south])
        north.send("resign")
        north.until(lambda state: state["status"] == "finished")
    return table["id"]


@pytest.mark.slow
def test_a_restart_takes_up_the_queue_and_a_failure_does_not_block_it(start_site):
    site = start_site(redis=False)
    begun, damaged = two_hands(site), two_hands(site)
    site.kill()
    site.manage("shell", "-c", LEFT_BEHIND.format(begun=begun, damaged=damaged))
    site.start()

    def shown(table_id):
        return httpx.get(f"{site.url}/t/{table_id}/review/?format=json", timeout=30).json()

    site.wait_for_review(lambda: shown(damaged)["stage"] == "failed")
    assert shown(begun)["stage"] == "done"
    assert {note["hand"] for note in shown(begun)["notes"]} == {2}
    loaded = {
        Path(part.path).parent.name for part in psutil.Process(site.process.pid).memory_maps()
    }
    assert "msgspec" in loaded
    assert "numba" not in loaded
