"""The worked cases, which an exhaustive referee computed."""

import json

import pytest

from games.engine import BadRecord, deadwood, parse_cards, read_record, replay, summary
from tests.support.hands import cases


def named(*names):
    found = [case for name in names for case in cases(name)]
    return pytest.mark.parametrize("case", found, ids=lambda case: case["name"])


def read(record):
    return read_record(json.dumps(record).encode())


def test_least_deadwood():
    hands = cases("deadwood")
    assert [deadwood(parse_cards(hand["cards"])) for hand in hands] == [
        hand["deadwood"] for hand in hands
    ]


@named("records", "scoring")
def test_a_record_replays_to_its_score(case):
    record = read(case["record"])
    assert summary(replay(record)) == case["expected"]
    assert read(record.as_dict()) == record


@named("refused")
def test_only_the_last_move_is_refused(case):
    moves = case["record"]["hands"][-1]["moves"]
    with pytest.raises(BadRecord, match=f"Hand 1, move {len(moves)} "):
        replay(read(case["record"]))
    moves.pop()
    replay(read(case["record"]))
