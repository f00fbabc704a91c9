import pytest

from tests.support.player import deal, play_move, seat_two


@pytest.fixture(scope="session")
def strict_site(start_lasting_site):
    """Behind one trusted proxy, with low limits. A test names its own address in the header."""
    variables = {
        "GINRUMMY_PUBLIC_URL": "https://gin.example.org/",
        "GINRUMMY_TRUSTED_PROXIES": "1",
        "GINRUMMY_SIGN_UPS_PER_HOUR": "4",
        "GINRUMMY_SIGN_IN_ATTEMPTS": "2",
        "GINRUMMY_SOCKETS_PER_ADDRESS": "1",
        "GINRUMMY_REQUEST_BODY_KB": "2",
        "GINRUMMY_UNREAD_KB": "64",
    }
    return start_lasting_site(env=variables)


def endless_table(site):
    table, host, friend = seat_two(site.url, rules={"target": 1000})
    with host.connect(table) as north, friend.connect(table) as south:

        def play_on():
            if north.state["status"] != "playing":
                deal([north, south])
            version = north.state["version"]
            assert play_move([north, south])["version"] > version

        yield play_on


@pytest.fixture
def play_on(site):
    """Plays one more move at another table of `site`."""
    yield from endless_table(site)


@pytest.fixture(scope="module")
def play_on_strictly(strict_site):
    """Each module that uses this takes two of loopback's sign-ups, so there is room for two."""
    yield from endless_table(strict_site)
