"""Chat and rematches, between real browsers."""

import pytest
from playwright.sync_api import expect

from tests.browser.faulty_link import FaultyLink
from tests.browser.table_page import MARKUP, TablePage, sit_down, to_move


@pytest.fixture
def visitor(new_page):
    return lambda **options: TablePage(new_page(reduced_motion="reduce", **options))


def lines(table):
    return table.page.locator("#chat-lines li")


@pytest.mark.quick
def test_players_chat_from_a_desktop_and_a_phone(site, visitor):
    anna, boris = visitor(), visitor(viewport=(390, 844))
    sit_down(site.plain_url, anna, boris, name=MARKUP)
    for table in anna, boris:  # a line that comes before this is an old one, and gets no bubble
        expect(table.page.locator("#far-presence")).to_have_accessible_name("Connected")
    anna.say(MARKUP)
    expect(boris.page.locator("#far-bubble")).to_have_text(MARKUP)
    expect(boris.page.locator("#unread")).to_have_text("1")
    expect(anna.page.locator("#chat-text")).to_have_value("")
    boris.open("chat")
    expect(boris.page.locator("#unread")).to_be_empty()
    boris.page.get_by_role("button", name="Good luck!").click()
    expect(lines(anna)).to_have_text([f"Anna guest {MARKUP}", f"{MARKUP} guest Good luck!"])
    expect(boris.page.locator("#chat")).to_be_hidden()

    boris.page.reload()
    expect(lines(boris)).to_have_count(2)
    expect(boris.page.locator("#unread")).to_be_empty()
    anna.press("mute")
    boris.say("x" * 600)
    expect(lines(boris)).to_have_count(3)
    expect(lines(anna)).to_have_count(1)
    anna.press("mute")
    expect(lines(anna).last.locator(".said")).to_have_text("x" * 500)
    assert anna.page.locator("img[src=x]").count() == boris.page.locator("img[src=x]").count() == 0
    boris.page.goto("about:blank")
    expect(anna.page.locator("#far-presence")).to_have_accessible_name("Not connected")


def test_a_failed_line_keeps_its_text_and_leaves_a_move_alone(site, visitor):
    tables = visitor(), visitor()
    links = {table: FaultyLink(table.page) for table in tables}
    sit_down(site.plain_url, *tables)
    player = to_move(*tables)
    page, link = player.page, links[player]
    field, problem = page.locator("#chat-text"), page.locator("#chat-problem")

    link.faults["move"] = "held"
    player.make("upcard")
    player.say("\u202e")  # the server strips it, and refuses what is left
    expect(problem).to_have_text("A chat line cannot be empty.")
    expect(field).to_have_value("\u202e")
    expect(page.locator("#table")).to_have_attribute("aria-busy", "true")

    link.faults["chat"] = "message lost"
    player.say("first")
    expect(problem).to_contain_text("The connection was lost")
    expect(page.locator("#table")).to_have_attribute("aria-busy", "false")
    assert len(player.cards()) == 11
    expect(field).to_have_value("first")

    link.faults["chat"] = "answer lost"
    page.keyboard.press("Enter")
    expect(field).to_have_value("")
    expect(problem).to_be_empty()
    expect(lines(player)).to_have_count(1)


def test_a_spectator_is_heard_after_the_match_and_follows_the_rematch(site, visitor):
    anna, boris = visitor(), visitor()
    watcher = visitor(expect_errors=["status of 400"])
    sit_down(site.plain_url, anna, boris)
    first_table = anna.page.url
    watcher.watch(anna)
    watcher.page.locator("#chat-name").fill("x" * 99)
    watcher.say("Throw the king")
    expect(watcher.page.locator("#chat-problem")).to_contain_text("30")
    watcher.page.locator("#chat-name").fill("Cilda")
    watcher.press("chat-send")
    expect(lines(watcher)).to_have_text(["Cilda guest Throw the king"])
    anna.say("Between us")
    expect(lines(boris)).to_have_text(["Anna guest Between us"])
    assert "king" not in "".join(f for f in boris.frames if '"type":"chat"' in f)

    anna.resign()
    expect(boris.page.locator("#spectators-unread")).to_have_text("1")
    boris.press("spectators-channel")
    boris.say("Too late")
    expect(lines(watcher)).to_have_text(["Cilda guest Throw the king", "Boris guest Too late"])

    def everyone_reads(*sentences):
        for table, sentence in zip((anna, boris, watcher), sentences, strict=True):
            expect(table.page.locator(".rematch-news")).to_have_text(sentence)

    for answerer, answer, news in [
        (anna, "withdraw", ("", "The offer was withdrawn.", "")),
        (boris, "decline", ("Your offer was declined.", "", "")),
    ]:
        anna.press("rematch")
        everyone_reads("You offered a rematch.", *["Anna offers a rematch."] * 2)
        answerer.press(answer)
        everyone_reads(*news)
    watcher.open("menu")  # taking a name changed the token that this form needs
    with watcher.page.expect_navigation():
        watcher.page.get_by_role("button", name="Latviešu").click()
    watcher.wait_for_status("finished")
    anna.press("rematch")
    boris.page.get_by_role("button", name="Accept").click()
    for table in anna, boris, watcher:
        table.wait_for_status("playing")
    second_table = anna.page.url
    assert first_table != second_table == boris.page.url == watcher.page.url

    anna.page.goto(first_table)
    expect(anna.page.get_by_role("link", name="Next match")).to_have_attribute("href", second_table)
    assert anna.page.url == first_table
