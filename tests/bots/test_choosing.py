import pickle
import random
import subprocess
import sys
from dataclasses import replace

import pytest

from games.bots import LEVELS, choose, situation
from games.bots.basics import deadwood_after, deadwood_after_discard
from games.bots.levels import BOTS
from games.bots.seeing import knowledge
from games.bots.styles import beliefs
from games.engine import PRESETS, Cards, Line, Rules, deadwood, parse_cards
from games.engine.cards import BIT
from tests.bots.positions import hand_between, with_hidden_cards_shuffled
from tests.support.hands import played, random_hand, shuffled, stacked
from tests.support.site import CHECKOUT

TABLES = {
    **PRESETS,
    "one hand": Rules(hands=1, target=1),
    "three hands": Rules(hands=3, target=1),
    "closed pile": Rules(open_pile=False),
    "throw back": Rules(return_upcard=True),
    "last chance": Rules(last_chance=True, knock_limit=2),
    "all at once": Rules(
        target=1000,
        oklahoma=True,
        spades_double=True,
        gin_bonus=0,
        undercut_bonus=100,
        big_gin_bonus=0,
        return_upcard=True,
        last_chance=True,
        open_pile=False,
    ),
}
NEAR_GIN = "2c 3c 4c 7d 7h 7s 9h Th Jh"
JUNK = "Ad 3d 5h 6s 8c 9s Tc Jd Qs Kc"


def choice(bot, match, seed=0):
    return choose(bot, situation(match, match.turn), random.Random(seed))


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("bot", BOTS)
def test_every_move_is_legal(bot, table):
    rng = random.Random(table)
    for crowded in (False, True):
        *_, end = hand_between((bot, "medium"), TABLES[table], rng, crowded)
        assert end.hand.result
    # A bot must also cope with positions that it would not have played into.
    for match in list(random_hand(rng, TABLES[table]))[-12:-1]:
        assert choice(bot, match) in match.hand.legal_moves()


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("can_go_out", [False, True])
def test_the_last_chance_is_played_legally(bot, can_go_out):
    match = played(stacked(f"{NEAR_GIN} Kd", JUNK, "As" if can_go_out else "Ks"), last_chance=True)
    hand = replace(match.hand, phase="last_chance", stock=match.hand.stock[:2])
    match = replace(
        match, hand=replace(hand, knock_limit=5, pile=(*match.hand.stock[2:], *hand.pile))
    )
    assert choice(bot, match) in match.hand.legal_moves()
    if can_go_out:
        match = match.play(match.hand.legal_moves()[1])
        assert str(choice(bot, match)) == "knock Kd"


@pytest.mark.parametrize("table", ["classic", "closed pile", "all at once"])
@pytest.mark.parametrize("level", LEVELS)
def test_hidden_cards_change_no_choice(level, table):
    rng, changed = random.Random(1), 0
    *matches, _ = hand_between(("patient", "medium"), TABLES[table], rng)
    for seed, match in enumerate(matches):
        other = with_hidden_cards_shuffled(match, rng)
        changed += other.hand.held != match.hand.held
        assert situation(other, match.turn) == situation(match, match.turn)
        assert choice(level, other, seed) == choice(level, match, seed)
    assert changed > 5


@pytest.mark.parametrize("level", LEVELS)
def test_a_turn_that_takes_the_upcard_lowers_the_deadwood_so_swapping_ends(level):
    rng, taken = random.Random(2), 0
    for _ in range(6):
        rules = Rules(return_upcard=True, open_pile=False, knock_limit=0)
        matches = list(hand_between((level, "easy"), rules, rng, crowded=True))
        for before, drawn, after in zip(matches, matches[1:], matches[2:], strict=False):
            if before.turn == 0 and drawn.hand.last_move.kind == "upcard":
                taken += 1
                assert deadwood(after.hand.held[0]) < deadwood(before.hand.held[0])
    assert taken


@pytest.mark.parametrize("level", LEVELS)
def test_gin_and_big_gin_are_declared(level):
    deck = stacked(f"{NEAR_GIN} Kd", JUNK, "5c")
    assert str(choice(level, played(deck, "upcard"))) == "knock Kd"
    deck = stacked(f"{NEAR_GIN} Qh", JUNK, "5c")
    assert str(choice(level, played(deck, "upcard", big_gin_bonus=31))) == "biggin"


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_a_card_beside_two_pick_ups_is_kept(level):
    deck = stacked("Ac 2c 3c 4d 4h 4s 7c Kd Ks Qd", "Js 2d 5h 6s 8c 9s Tc 9h Th 8d", "Jd", "Kh 7s")
    moves = "pass", "upcard", "discard Tc", "stock", "discard Qd", "upcard", "discard Js", "stock"
    assert choice(level, played(deck, *moves, knock_limit=0)).card != "Kd"


def test_hard_reads_its_opponents_style_from_the_sheet():
    match = played(stacked(f"{NEAR_GIN} Kd", JUNK, "5c"))

    def likeliest(*sheet):
        believed = beliefs(situation(replace(match, sheet=sheet), 0))
        return max(believed, key=believed.get)

    assert likeliest(Line("knock", 1, 9), Line("undercut", 0, 27)) == "eager"
    assert likeliest(Line("gin", 1, 30), Line("big_gin", 1, 35), Line("void", None, 0)) == "patient"


def test_the_log_tells_what_the_opponent_took_threw_and_passed():
    deck = stacked(f"{NEAR_GIN} Kd", JUNK, "5s", "2h Ks 4h")
    moves = (
        "pass, pass, stock, discard Kd, upcard, discard Qs, stock, discard Ks, stock, discard Jd"
    )
    known = knowledge(situation(played(deck, *moves.split(", ")), 0))
    assert [Cards(cards) for cards in (known.taken, known.thrown, known.passed)] == [
        parse_cards("Kd"),
        parse_cards("Qs Jd"),
        parse_cards("5s Ks"),
    ]
    assert (known.turns, known.their_turns) == (2, 2)


def test_a_move_out_of_turn_or_by_an_unknown_bot_is_refused():
    match = played(stacked(f"{NEAR_GIN} Kd", JUNK, "5c"))
    with pytest.raises(ValueError, match="not this seat's turn"):
        choose("easy", situation(match, 1), random.Random())
    with pytest.raises(ValueError, match="no bot called 'expert'"):
        choice("expert", match)


def test_easy_and_medium_play_a_pickled_situation_without_numba_or_numpy():
    seen = situation(played(stacked(f"{NEAR_GIN} Kd", JUNK, "Qc"), "upcard", knock_limit=0), 0)
    script = """
import pickle, random, sys
from games import bots
seen = pickle.load(sys.stdin.buffer)
print(*(bots.choose(level, seen, random.Random(0)).kind for level in ("easy", "medium")))
print(*{"numba", "numpy", "django"} & set(sys.modules))
"""
    command = [sys.executable, "-c", script]
    printed = subprocess.check_output(command, input=pickle.dumps(seen), cwd=CHECKOUT)
    assert printed.decode().split() == ["discard", "discard"]


def test_the_short_cuts_to_the_best_discard_after_a_draw_are_exact():
    rng = random.Random(3)
    for _ in range(500):
        drawn, *cards = (BIT[card] for card in shuffled(rng, crowded=rng.random() < 0.5)[:11])
        held = sum(cards)
        least = min(deadwood(held - card + drawn) for card in cards)
        assert deadwood_after(held, drawn) == least
        assert deadwood_after_discard(held + drawn) == min(least, deadwood(held))
