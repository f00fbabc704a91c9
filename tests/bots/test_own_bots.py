"""`arena FILE.py:NAME`."""

import json
import subprocess
import sys
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from games import engine
from games.bots import arena
from games.management import own_bots
from games.services.tables import states
from games.services.tables.options import TableOptions
from games.services.tables.table import Player, Table
from tests.support.site import CHECKOUT

EXAMPLE = f"{CHECKOUT}/docs/example_bot.py:play"


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])


def run(source, *arguments, bot="mine.py:choose"):
    Path("mine.py").write_text(source)
    printed = StringIO()
    call_command("arena", bot, "easy", "--matches=2", "-v0", *arguments, stdout=printed)
    return printed.getvalue()


def read(path):
    return engine.read_record(Path(path).read_bytes())


@pytest.mark.parametrize("rules", [engine.Rules(open_pile=False), engine.PRESETS["hollywood"]])
def test_a_bot_gets_what_the_socket_would_send(rules):
    players, compared = (Player(1, "Anna", False), Player(2, "Boris", False)), []

    def compare(match, rng):
        table = Table("arena", "", TableOptions(), players, match, secret="", version=7)
        sent = json.loads(states.encode(states.state_for(table, match.turn)))
        assert own_bots.state_of(match, ("Anna", "Boris"), 7) == sent
        compared.append(match.turn)
        return arena.player("easy")(match, rng)

    arena.play_match((compare, compare), rules, "seed")
    assert set(compared) == {0, 1}


def test_the_records_replay_to_the_printed_result():
    printed = run("", "--matches=6", "--records=new/games", bot=EXAMPLE)
    paths = sorted(Path("new/games").iterdir())
    assert [path.name for path in paths] == [f"match-000{n}.json" for n in range(1, 7)]
    records = list(map(read, paths))
    assert [record.players.index(EXAMPLE) for record in records] == [0, 1] * 3
    won = sum(record.players[engine.replay(record).winner] == EXAMPLE for record in records)
    assert f"won {won / 6:.1%} of 6 matches against easy" in printed


def test_a_second_run_keeps_the_first_one_s_records():
    run("", "--records=games", bot=EXAMPLE)
    first = read("games/match-0001.json")
    run("", "--records=games", "--seed=5", bot=EXAMPLE)
    assert read("games/match-0001.json") == first != read("games/match-0001-2.json")


def test_a_bot_that_uses_random_and_a_file_beside_it_plays_the_same_on_any_number_of_jobs():
    Path("beside_my_bot.py").write_text("from random import choice as pick")
    source = (
        "from beside_my_bot import pick\ndef choose(state): return pick(state['hand']['legal'])"
    )
    assert run(source, "--matches=4", "--jobs=1") == run(source, "--matches=4", "--jobs=2")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("return 'stock'", "played the illegal move 'stock'. .* The legal moves were: discard "),
        ("return 'fold'", "played the illegal move 'fold'. 'fold' is not a move."),
        ("return None", "returned None, and not the text of a move: discard "),
        ("return state['cards']", r"raised KeyError: 'cards' \(mine.py, line 3\)"),
        ("raise SystemExit", r"raised SystemExit \(mine.py, line 3\)"),
    ],
)
def test_a_failure_names_the_match_and_the_move_and_saves_the_record(line, cause):
    source = (
        "def choose(state):\n"
        "    if state['seat'] and state['hand']['number'] == 2 and state['hand']['discards']:\n"
        f"        {line}\n"
        "    return state['hand']['legal'][0]\n"
    )
    with pytest.raises(CommandError, match=cause) as refusal:
        run(source, "--hands=3")
    record = read("match-0002.json")
    move = len(record.hands[1].moves) + 1
    assert str(refusal.value).startswith(f"Match 2, hand 2, move {move}: mine.py:choose ")
    assert str(refusal.value).endswith("\nThe match so far is in match-0002.json")
    assert engine.replay(record).turn == 1


@pytest.mark.parametrize(
    ("source", "bot", "message"),
    [
        ("", "other.py:choose", "There is no file other.py."),
        ("choose = 3", "mine.py:choose", "mine.py has no function 'choose'."),
        ("", "mine.py", "There is no bot 'mine.py'. Give FILE.py:NAME"),
        ("\ndef choose(", "mine.py:choose", "mine.py cannot be loaded: SyntaxError: .*line 2"),
        ("import nowhere", "mine.py:choose", r"No module named 'nowhere' \(mine.py, line 1\)"),
        ("import os\ndef choose(_): os._exit(1)", "mine.py:choose", "A bot ended the process"),
    ],
)
def test_a_bot_that_cannot_play_is_one_clear_line(source, bot, message):
    with pytest.raises(CommandError, match=message) as refusal:
        run(source, bot=bot)
    assert "\n" not in str(refusal.value)


def test_a_folder_that_cannot_be_written_is_named():
    with pytest.raises(CommandError, match=r"Match 1 cannot be saved in mine\.py: File exists"):
        run("", "--records=mine.py", bot=EXAMPLE)


def test_the_command_needs_no_site():
    command = [sys.executable, CHECKOUT / "manage.py", "arena", EXAMPLE, "easy", "--matches=2"]
    ended = subprocess.run(command, capture_output=True, text=True, env={"DATABASE_URL": "none"})
    assert "of 2 matches against easy" in ended.stdout, ended.stderr
