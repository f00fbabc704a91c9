import pytest

from games.engine import Rules, parse_cards
from games.pages.rules import EXAMPLES, worked_examples


@pytest.mark.parametrize(
    ("key", "outcome", "laid_off", "addition", "points"),
    [
        ("knock", "knock", [], "30 − 5", 25),
        ("lay_off", "knock", ["6h", "7h"], "14 − 5", 9),
        ("gin", "gin", [], "25 + 27", 52),
        ("undercut", "undercut", ["6h", "7h", "Ts"], "25 + 5 − 3", 27),
    ],
)
def test_an_example_shows_what_its_text_says(client, key, outcome, laid_off, addition, points):
    example = worked_examples(Rules())[key]
    assert example.result.outcome == outcome
    assert sorted(example.defender.laid_off) == laid_off
    assert len(parse_cards(" ".join(EXAMPLES[key]))) == 20
    assert f"{addition} = <b>{points}</b>" in client.get("/rules/").text
