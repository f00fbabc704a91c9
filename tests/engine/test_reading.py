"""Records as people save them, and the `replay` command."""

import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import BadRecord, Shuffle, read_record, replay, summary
from tests.support.hands import cases

CASE = cases("records")[0]
CLEAN = json.dumps(CASE["record"], indent=2)
HAND = CASE["record"]["hands"][0]


def score(content):
    return summary(replay(read_record(content)))


def changed(hand=None, **fields):
    return json.dumps(CASE["record"] | {"hands": [HAND | (hand or {})]} | fields).encode()


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.upper().encode(),
        CLEAN.lower().encode(),
        CLEAN.replace("Th", "10♥").replace("Kd", "K♦").encode(),
    ],
    ids=["bom", "utf-16", "utf-16-be", "upper", "lower", "glyphs"],
)
def test_other_spellings_give_the_same_score(content):
    assert score(content) == CASE["expected"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "line 1, column 1"),
        (b"[]", "format"),
        ('{"players": ["Jānis"]}'.encode("cp1257"), "Save it as UTF-8"),
        ('\n {"players": }'.encode("utf-16"), "line 2, column 14"),
        (b"PK\3\4" + bytes(range(256)) * 5000, "not a record but a ZIP"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a record, which"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0", "not a record, which"),
        (b"\0\0\0\x18ftypheic\0\0\0\0", "not a record, which"),
        (b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n", "not a record, which"),
        (b"%PDF-1.4\n1 0 obj", "not a record, which"),
        (rb"{\rtf1\ansi", "not a record, which"),
        (b"Match,Created\n", "not a record, which"),
        (changed(annulled="yes"), "annulled must be one of: true, false"),
        (changed({"by_clock": 4}), "Hand 1: by_clock must be a list"),
        (changed({"by_clock": [0, len(HAND["moves"])]}), "Hand 1: by_clock holds .* no index"),
        (changed({"by_clock": [-1]}), "by_clock holds -1"),
        (changed({"by_clock": [True]}), "by_clock holds True"),
        (changed({"by_clock": [[0]]}), "by_clock holds list"),
        (b"[" * 100_000, "nests"),
        (b" " * 1_100_000, "1 MB"),
        (b'{"rules": {}, "Rules": {}}', "'Rules' is given twice"),
        (changed(rules={"target": 0}), "target"),
        (changed(players=["One"]), "two names"),
        (changed({"dealer": True}), "Hand 1: dealer"),
        (changed({"deck": HAND["deck"][:-3]}), "Hand 1: The deck lacks A♠"),
        (changed({"deck": HAND["deck"][:-2] + "2d"}), "Hand 1: 2♦ is named twice"),
        (changed({"moves": ["pass", "discard 1h"]}), "Hand 1, move 2 .*'1h' is not a card"),
        (changed({"moves": [7]}), "Hand 1, move 1 .*must be text"),
        (
            changed({"shuffle": {"secret": "0" * 64, "entropy": ["", ""]}}),
            "Hand 1: The deck is not",
        ),
        (changed(hands=[HAND, HAND]), "Hand 2: By the rules the dealer is seat 0"),
        (changed(hands=[HAND | {"moves": []}, HAND]), "Hand 2: The hand before it"),
        (changed(hands=[HAND, HAND], rules={"target": 25}), "Hand 2: The match is over"),
        (changed(rules={"target": 25}, ended={"by": "resign", "winner": 1}), "won by score"),
        (changed(ended={"by": "storm"}), "ended.by"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_record_names_its_cause(content, cause):
    with pytest.raises(BadRecord, match=cause):
        score(content)


def test_an_interrupted_hand_counts_for_nothing():
    secret = "1" * 64
    deck = " ".join(Shuffle(secret, ("a", "")).deck())
    shuffle = {"secret": secret, "entropy": ["a", ""]}
    cut = {"dealer": 0, "deck": deck, "moves": ["pass"], "shuffle": shuffle}
    ended = {"by": "resign", "winner": 1}
    expected = CASE["expected"] | {"winner": 1, "ended": ended}
    assert score(changed(hands=[HAND, cut], ended=ended)) == expected


def test_the_command_reads_on_after_a_bad_file(tmp_path):
    good, bad = tmp_path / "good.json", tmp_path / "bad.json"
    good.write_text(CLEAN)
    bad.write_bytes(changed({"moves": ["stock"]}))

    def run(*args):
        command = [sys.executable, "manage.py", "replay", *args]
        return subprocess.run(command, capture_output=True, text=True)

    mixed = run(bad, tmp_path / "missing.json", good, "--json")
    refused, missing, scored = map(json.loads, mixed.stdout.splitlines())
    assert (mixed.returncode, scored) == (1, CASE["expected"])
    assert refused["error"].startswith("Hand 1, move 1")
    assert "No such file" in missing["error"]
    sheet = run(good)
    assert sheet.returncode == 0
    assert "Hand 1: knock 25" in " ".join(sheet.stdout.split())


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=6), inner, max_size=3)
    ),
    max_leaves=5,
)


def junk_in(*keys):
    return st.dictionaries(st.sampled_from(keys), JUNK, max_size=2)


@pytest.mark.slow
@settings(derandomize=True, deadline=None, database=None, max_examples=400)
@given(
    st.binary()
    | st.builds(changed, junk_in("dealer", "deck", "moves", "shuffle"))
    | st.builds(changed, rules=junk_in("target", "oklahoma", "next_dealer", "big_gin_bonus"))
    | st.builds(changed, ended=junk_in("by", "winner"))
    | junk_in("format", "players", "guests", "rules", "hands").map(lambda junk: changed(**junk))
)
def test_junk_is_scored_or_refused_in_printable_words(content):
    try:
        answer = json.dumps(score(content))
    except BadRecord as error:
        answer = str(error)
    assert answer.isprintable()
