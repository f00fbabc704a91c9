"""Matches that are reviewed in this process, as the server's reviewer would do it."""

from games.accounts.services import create_guest
from games.engine import Rules
from games.models import Hand
from games.review import review_hand, solve_position
from games.services.coach import supply
from games.services.history import reviews
from games.services.playing import play, seating
from games.services.tables import loading
from games.services.tables.changes import change
from games.services.tables.options import TableOptions
from tests.browser.known_deal import SECRET
from tests.support.tables import moved


def against_computer(user=None, level="easy", **rules):
    """The first hand is dealt. It is always the same one, and the player moves first."""
    options = TableOptions(Rules(**{"target": 1000} | rules), bot=level)
    table = seating.create_table(user or create_guest("Anna"), options)
    Hand.objects.filter(match=table.id).update(secret=SECRET, dealer=1)
    loading.forget(table.id)
    return play.say_ready(table.id, table.user_ids[0])


def lost_badly(table):
    """The player keeps the most deadwood, and the computer the least."""
    table = play.say_ready(table.id, table.user_ids[0]) if table.status != "playing" else table
    while table.status == "playing":
        hand = table.match.hand
        legal, left = list(map(str, hand.legal_moves())), hand.discards() if hand.drawn else {}
        if table.computer_to_move:
            thrown = min(left, key=left.get, default="")
            wanted = [f"knock {thrown}", f"discard {thrown}", "stock", "pass"]
            move = hand.legal_moves()[legal.index(next(each for each in wanted if each in legal))]
            table = change(table.id, lambda now, move=move: play.played(now, move))
        else:
            draw = "stock" if "stock" in legal else "pass"
            table = moved(table, f"discard {max(left, key=left.get)}" if left else draw)
    return table


def work_through_the_queue():
    while claim := reviews.claim_next():
        record, numbers = reviews.work_left(claim)
        for hand in (review_hand(record, number) for number in numbers):
            supply.collect_mistakes(claim.table_id, record, hand)
            reviews.store(claim, hand)
        reviews.close(claim)
    while mistake := supply.mistake_to_solve():
        supply.settle(mistake[0], solve_position(*mistake[1:]))


def reviewed(table):
    reviews.ask(table.id, table.user_ids[0], "")
    work_through_the_queue()
    return table
