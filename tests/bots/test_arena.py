import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.bots import arena
from games.engine import Rules


def run(*arguments):
    printed = StringIO()
    call_command("arena", *arguments, stdout=printed)
    return printed.getvalue()


def interval(*won):
    return arena.share_won([arena.Tally(each, points=0, hands=1) for each in won])


def test_it_prints_the_share_with_its_interval_and_shows_progress(capsys):
    printed = run("easy", "random", "--matches", "6", "--seed", "1")
    assert re.fullmatch(
        r"easy won 100\.0% of 6 matches against random \(95% interval 43\.8% to 100\.0%\), "
        r"\+\d+\.\d\d points a hand over \d+ hands\.\n",
        printed,
    )
    assert "6/6" in capsys.readouterr().err


def test_the_seed_decides_the_result_and_the_number_of_jobs_does_not():
    def result(seed, jobs):
        return run("easy", "baseline", "--matches", "4", "--seed", seed, "--jobs", jobs)

    assert result("1", "1") == result("1", "2") != result("2", "2")


def test_a_pair_is_mirrored_so_a_bot_ties_with_itself():
    tally = arena.play_pair(arena.player("easy"), arena.player("easy"), Rules(), "seed")
    assert (tally.won, tally.points) == (1, 0)


def test_the_interval_counts_pairs_that_agree_as_one_match_each():
    assert interval(*[0, 2] * 500) == pytest.approx((0.5, 0.469, 0.531), abs=0.001)
    assert interval(*[0, 1, 1, 2] * 250) == pytest.approx((0.5, 0.478, 0.522), abs=0.001)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("easy expert", "no bot 'expert'. Give FILE.py:NAME, or one of easy, "),
        ("easy easy --matches 3", "must be even"),
        ("easy easy --matches 0", "at least 2"),
        ("easy easy --jobs 0", "at least 1"),
    ],
)
def test_bad_arguments_are_refused(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        run(*arguments.split())
