"""A pytest plugin that seeds the deals made in this process, so that no rare one fails a test.

The sites that tests start deal at random, as real ones do.
"""

import random
from types import SimpleNamespace

import pytest


def pytest_addoption(parser):
    parser.addoption("--deals", default="0", metavar="SEED", help="deal other cards than usual")


@pytest.fixture(autouse=True)
def _seeded_deals(request, monkeypatch):
    chance = random.Random(f"{request.config.getoption('deals')} {request.node.nodeid}")
    secrets = SimpleNamespace(
        token_hex=lambda size: chance.randbytes(size).hex(), randbelow=chance.randrange
    )
    monkeypatch.setattr("games.services.tables.table.secrets", secrets)
    monkeypatch.setattr("games.services.playing.seating.secrets", secrets)
    for module in ("one_table", "tournament"):
        monkeypatch.setattr(f"games.services.events.{module}.chance", chance)
