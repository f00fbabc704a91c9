"""What the lobby's pages are sent, and how often it is built."""

import gc
import json
import weakref
from collections import Counter

import pytest
from django.db import connections
from django.test.signals import template_rendered

from games.accounts.services import create_guest, rename_guest
from games.models import Match
from games.pages.playing.lobby import HOME_SECTIONS, WATCH_SECTIONS
from games.pages.tournament import sections as tournament_sections
from games.pages.tournament.sections import ON_PAGE, LiveTournament
from games.runtime.clients import Identity
from games.runtime.database import Database
from games.runtime.live_pages import LivePages, OlderPage, Page, Section
from games.services.club import blocks, challenges
from games.services.events import entering, organising
from games.services.playing import chat, play, presence, seating, unread
from games.services.tables.options import TableOptions
from tests.support import events
from tests.support.ledger import RATED, accounts, won
from tests.support.tables import dealt, moved, seated

pytestmark = pytest.mark.django_db(transaction=True)


class Browser:
    def __init__(self, user=None, language="en"):
        self.identity = Identity(language, True, "127.0.0.1", user and user.pk)
        self.sections, self.heard = {}, []

    async def write(self, text):
        message = json.loads(text)
        self.heard.append(message.get("name", message["type"]))
        if name := message.get("name"):
            earlier = self.sections.get(name)
            lines = message["lines"]
            self.sections[name] = [earlier[n] if isinstance(n, int) else n for n in lines]

    async def close(self, _code):
        self.heard.append("closed")

    def news(self):
        heard, self.heard = sorted(self.heard), []
        return heard

    def shows(self, name):
        return " ".join(self.sections[name])


class Lobby:
    def __init__(self):
        self.database = Database(threads=1)
        self.pages = LivePages(self.database)
        self.built = Counter()

    def open(self, sections=HOME_SECTIONS, kind=Page, **who):
        browser = Browser(**who)
        self.pages.add(kind(browser, sections))
        return browser

    def open_tournament(self, event, **who):
        sections = self.pages.subject(LiveTournament, event.id).sections
        return self.open([sections[name] for name in ON_PAGE], **who)

    async def after(self, change, *args):
        done = await self.database.run(change, *args)
        self.built.clear()
        await self.pages.update()
        return done

    def count(self, template, **_signal):
        if "sections/" in template.name:
            self.built[template.name.split("/")[-1].removesuffix(".html")] += 1


@pytest.fixture
async def lobby(monkeypatch):
    monkeypatch.setattr("games.runtime.live_pages.BUILDING_TIME", 3600)
    lobby = Lobby()
    template_rendered.connect(lobby.count)
    yield lobby
    template_rendered.disconnect(lobby.count)
    await lobby.database.run(connections.close_all)


def attended(table):
    presence.heartbeat("here")
    presence.Server.objects.update(seen_at="2999-01-01T00:00Z")
    presence.report("here", {table.id: Counter([0])})
    return table


async def test_what_all_see_is_built_once_for_each_change_and_language(lobby):
    users = await lobby.database.run(accounts, "A", "B", "C")
    browsers = [lobby.open(user=user) for user in (*users, None)] + [lobby.open(language="lv")]
    await lobby.after(int)
    assert set(lobby.built.values()) == {2}
    for browser in browsers:
        browser.news()

    host = await lobby.database.run(create_guest, "<b>Anna")
    await lobby.after(lambda: attended(seating.create_table(host, TableOptions(open=True))))
    assert lobby.built == {"open": 2}
    assert [browser.news() for browser in browsers] == [["open"]] * 5
    assert "&lt;b&gt;Anna" in browsers[0].shows("open")
    assert ("guest" in browsers[0].shows("open"), "viesis" in browsers[4].shows("open")) == (1, 1)

    await lobby.after(rename_guest, host, "Marta")
    latecomer = lobby.open()
    await lobby.after(int)
    assert not lobby.built
    assert "Marta" in latecomer.shows("open")
    assert latecomer.sections == browsers[3].sections


async def test_a_players_own_sections_change_with_their_own_affairs_alone(lobby):
    anna, boris, cilda = await lobby.database.run(accounts, "Anna", "Boris", "Cilda")
    mine, other = lobby.open(user=anna), lobby.open(user=cilda)
    table = await lobby.after(lambda: dealt(seated((anna, boris), spectators="nobody")))
    mine.news(), other.news()

    table = await lobby.after(moved, table, "upcard")
    assert mine.news() == []  # it is still the same player's turn
    await lobby.after(moved, table, f"discard {min(table.match.hand.discards())}")
    assert (mine.news(), lobby.built) == (["mine"], {"mine": 1})
    await lobby.after(play.resign, table.id, boris.pk)
    assert mine.news() == ["finished", "mine"]
    assert "They resigned" in mine.shows("finished")
    await lobby.after(challenges.challenge, boris, anna.pk, TableOptions())
    assert mine.news() == ["challenges"]
    assert "Boris" in mine.shows("challenges")
    assert other.news() == []
    assert "Boris" not in "".join(map(other.shows, other.sections))


async def test_a_block_hides_an_open_table_from_those_two_alone(lobby):
    host, *users = await lobby.database.run(accounts, "Host", "Pest", "Avoider", "Other")
    browsers = [lobby.open(user=user) for user in users]
    await lobby.after(lambda: attended(seating.create_table(host, TableOptions(open=True))))
    await lobby.after(blocks.block, host.pk, users[0].pk)
    await lobby.after(blocks.block, users[1].pk, host.pk)
    assert ["Host" in browser.shows("open") for browser in browsers] == [False, False, True]
    await lobby.after(blocks.unblock, host.pk, users[0].pk)
    assert "Host" in browsers[0].shows("open")


async def test_a_row_counts_unread_chat_until_it_is_read_or_its_author_is_blocked(lobby):
    anna, boris = await lobby.database.run(accounts, "Anna", "Boris")
    hers, his = lobby.open(user=anna), lobby.open(user=boris)
    table = await lobby.after(lambda: dealt(seated((anna, boris), turn_days=3)))
    for text in "one", "two", "three":
        await lobby.after(chat.say, table.id, boris.pk, text)
    assert "3 unread messages" in hers.shows("mine")
    assert "unread" not in his.shows("mine")
    reader = await lobby.database.run(chat.at_table, table.id, anna.pk)
    for number in 2, 1:  # A slower device does not turn the mark back.
        await lobby.after(unread.mark_read, reader, number)
        assert "1 unread message" in hers.shows("mine")
    await lobby.after(blocks.block, anna.pk, boris.pk)
    assert "unread" not in hers.shows("mine")


async def test_an_open_table_is_not_called_rated_to_whoever_the_cap_would_stop(lobby):
    host, rival, other = await lobby.database.run(accounts, "Host", "Rival", "Other")
    browsers = [lobby.open(user=user) for user in (rival, other)]
    options = TableOptions(**RATED | {"open": True})
    await lobby.after(lambda: attended(seating.create_table(host, options)))
    for played in 1, 2, 3:
        await lobby.after(lambda: won(host, rival, **RATED))
        is_rated = ["rated" in browser.shows("open").lower() for browser in browsers]
        assert is_rated == [played < 3, True]


async def test_a_page_of_the_first_release_is_told_when_to_fetch(lobby):
    anna, boris = await lobby.database.run(accounts, "Anna", "Boris")
    older = lobby.open([*HOME_SECTIONS, *WATCH_SECTIONS], OlderPage)
    for change, told in (int, ["lobby"]), (int, []), (lambda: won(anna, boris), ["lobby"]):
        await lobby.after(change)
        assert (older.news(), lobby.built) == (told, {})


async def test_a_game_for_three_is_kept_current_even_for_whoever_sits_out(lobby):
    users = await lobby.database.run(accounts, "A", "B", "C")
    homes, watch = [lobby.open(user=user) for user in users], lobby.open(WATCH_SECTIONS)
    await lobby.after(int)
    event = await lobby.after(events.started, "three", users)
    (table,) = await lobby.after(events.tables_of, event)
    first, second = (homes[number] for number in event.rounds[0][0].players)
    (idle,) = set(homes) - {first, second}
    assert "Waiting for you" in first.shows("mine")
    assert "You play next" in idle.shows("mine")
    assert event.id not in watch.shows("playing")

    await lobby.after(attended, table)
    assert event.id in watch.shows("playing")
    table = await lobby.after(events.dealt_in, table)
    assert "Your turn" in (first, second)[table.match.turn].shows("mine")

    await lobby.after(entering.withdraw, event.id, table.user_ids[0])
    for home in homes:
        assert event.id not in home.shows("mine")
        assert event.id in home.shows("finished")
    assert event.id not in watch.shows("playing")
    assert event.id in watch.shows("results")


async def test_a_match_against_the_computer_is_no_news_to_strangers(lobby):
    anna, boris = await lobby.database.run(accounts, "Anna", "Boris")
    mine, stranger, idle = lobby.open(user=anna), lobby.open(), lobby.open(user=boris)
    await lobby.after(int)
    mine.news(), stranger.news(), idle.news()
    await lobby.after(seating.create_table, anna, TableOptions(bot="easy"))
    assert (mine.news(), stranger.news(), idle.news()) == (["mine"], [], [])
    assert lobby.built == {"mine": 1}


@pytest.mark.parametrize("is_personal", [False, True])
async def test_a_change_that_is_undone_before_the_next_pass_does_not_stay(lobby, is_personal):
    turn, meanwhile = ["mine"], ["theirs"]

    def render(_reader):
        turn[:] = [meanwhile.pop()] if meanwhile else turn  # after the fingerprint was read
        return turn[0]

    section = Section("turn", lambda readers: dict.fromkeys(readers, turn[0]), render, is_personal)
    browser = lobby.open([section], user=await lobby.database.run(create_guest, "Anna"))
    await lobby.after(int)
    assert browser.shows("turn") == "theirs"
    turn[0] = "mine"
    await lobby.after(int)
    assert browser.shows("turn") == "mine"
    browser.news()
    await lobby.after(int)
    assert browser.news() == []


async def test_a_section_that_cannot_be_built_holds_up_no_other(lobby, caplog):
    anna, boris, cilda = await lobby.database.run(accounts, "Anna", "Boris", "Cilda")
    table = await lobby.after(lambda: seated((anna, cilda)))
    row = Match.objects.filter(pk=table.id)
    await lobby.after(lambda: row.update(rules={"junk": 1}))
    unlucky, other = lobby.open(user=anna), lobby.open(user=boris)
    await lobby.after(int)
    await lobby.after(int)
    names = sorted(section.name for section in HOME_SECTIONS)
    assert other.news() == names
    assert unlucky.news() == [name for name in names if name != "mine"]
    assert len(caplog.messages) == 1

    await lobby.after(lambda: row.update(rules=table.options.rules.as_dict(), revision=99))
    assert "Cilda" in unlucky.shows("mine")


async def test_a_tournament_is_built_once_for_all_its_pages_and_not_for_a_move(lobby):
    event = await lobby.after(events.tournament)
    browsers = [lobby.open_tournament(event, language=each) for each in ("en", "en", "lv")]
    table = await lobby.after(lambda: events.dealt_in(events.tables_of(event)[0]))
    assert lobby.built == dict.fromkeys(ON_PAGE, 2)
    await lobby.after(lambda: moved(table, "pass"))
    assert not lobby.built
    await lobby.after(organising.end_table, event.id, event.organiser_id, table.id, None)
    assert lobby.built == {"summary": 2, "standings": 2, "round": 2}
    assert ["No winner" in each.shows("round") for each in browsers] == [True, True, False]


async def test_a_large_tournament_rests_but_shuts_out_at_once_whoever_was_removed(
    lobby, monkeypatch
):
    monkeypatch.setattr(tournament_sections, "PLAYERS_FOR_A_SECOND", 0.001)
    event = await lobby.after(lambda: events.tournament(start=False, spectators="nobody"))
    users = await lobby.after(lambda: [events.user_at(event, place) for place in (0, 1)])
    removed, other = (lobby.open_tournament(event, user=user) for user in users)
    await lobby.pages.update()
    assert removed.news() == other.news() == sorted(ON_PAGE)
    await lobby.after(organising.remove_player, event.id, event.organiser_id, 0)
    assert (removed.news(), other.news()) == (["closed"], [])


async def test_a_tournament_is_forgotten_with_its_last_page(lobby):
    event = await lobby.after(lambda: events.tournament(start=False))
    browser = lobby.open_tournament(event)
    subject = weakref.ref(lobby.pages.subject(LiveTournament, event.id))
    await lobby.pages.update()
    await lobby.after(entering.cancel_event, event.id, event.organiser_id)
    assert "closed" in browser.news()
    await lobby.after(lambda: None)  # the database's thread holds on to its last call
    gc.collect()
    assert subject() is None
