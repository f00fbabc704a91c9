"""Games of three and of four, on phones, from the invite to the rematch. They hold for any deal."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.game_page import PHONE, GamePage, play_to_the_end, play_until
from tests.browser.layout import misfits
from tests.browser.table_page import MARKUP
from tests.support.event_players import enter_event, follow
from tests.support.player import play_hand

NAMES = "Anna", "Boris", "Clara", "Davis"
PASSWORD = "ten low cards"
TAIL = "bubble => getComputedStyle(bubble, '::before').content"
# A showdown gives way by itself, so what it said is noted as it appears.
KEEP_SLIPS = """() => {
  const slip = document.querySelector("#verdict");
  window.slips = [];
  new MutationObserver(() => slips.push(slip.textContent))
    .observe(slip, {childList: true, subtree: true});
}"""


@pytest.fixture
def phones(new_page):
    def open_phones(*names, **options):
        options = {"viewport": PHONE, "touch": True, "reduced_motion": "reduce"} | options
        return [GamePage(new_page(**options), name) for name in names]

    return open_phones


def signed(points):
    return f"{points:+}".replace("-", "−") if points else "0"


def start(site, pages, format, target):
    invite = pages[0].host_game(site.plain_url, format, target)
    for page in pages[1:]:
        page.sit_down(invite)
    for page in pages:
        page.wait_for_status("playing")


def assert_all_agree_on_the_ending(pages, columns):
    """`columns` are a place of each side."""
    event = pages[0].event
    by_place = {standing["player"]: standing for standing in event["standings"]}
    assert event["ended"] is None
    for page in pages:
        has_won = by_place[page.event["player"]]["rank"] == 1
        expect(page.page.locator(".match-end.won")).to_have_count(int(has_won))
        totals = [str(by_place[place]["points"]) for place in columns]
        expect(page.sheet_row("Total")).to_have_text(totals)
        finals = sorted(by_place[place]["final"] for place in columns)
        assert sorted(map(int, page.page.locator(".ranks b").all_text_contents())) == finals
        hands = sum(map(len, event["rounds"]))
        expect(page.page.locator("#sheet-dialog tbody a")).to_have_count(hands)
        assert not list(misfits(page.page, holds_cards=False))
        assert page.loads == 0


def test_three_finish_a_game_and_play_again(site, phones):
    anna, boris, clara = pages = phones("Anna", "Boris", MARKUP)
    start(site, pages, "three", target=15)
    play_to_the_end(*pages)
    assert_all_agree_on_the_ending(pages, columns=range(3))
    assert sum(page.assert_saw_no_hidden_card() for page in pages)
    assert_accessible(anna.page)

    first_game = anna.page.url
    boris.press("rematch")
    expect(boris.page.locator("#room-status")).to_have_text("Waiting for 2 more players")
    expect(boris.page.locator("#room-open")).to_contain_text("need no new link")
    expect(anna.page.locator(".rematch-news")).to_have_text("Waiting to play again: Boris")
    for page in (anna, clara):
        page.press("rematch")
    for page in pages:
        page.wait_for_status("playing")
    assert anna.page.url == boris.page.url == clara.page.url != first_game

    anna.page.goto(first_game)
    anna.wait_for_status("finished")
    anna.press("show-sheet")
    anna.page.locator("#sheet-dialog tbody a").first.click()
    expect(anna.page.locator("#progress")).to_have_text("Hand 1 · to 15")
    expect(anna.page.locator("#open-review")).to_be_visible()
    anna.press("to-game")
    expect(anna.page).to_have_url(first_game)


def test_four_finish_partners(site, phones):
    pages = phones(*NAMES)
    anna, boris, clara, davis = pages
    start(site, pages, "partners", target=5)
    anna.page.evaluate(KEEP_SLIPS)
    play_until(lambda: anna.event["rounds"][0][0]["result"], anna, boris)
    expect(anna.page.locator("#near-name")).to_have_text("Clara")
    assert "Clara and Davis are still playing." in anna.page.evaluate("slips.join()")
    expect(anna.page.locator("#role")).to_contain_text("Your hand: ")
    assert anna.cards() == anna.cards("#far-hand") == []
    won, lost = anna.event["rounds"][0][0]["scores"]
    for page, partner, gain in (clara, "Anna", won - lost), (davis, "Boris", lost - won):
        told = f"At the other table: {partner} {signed(gain)}."
        expect(page.page.locator("#role")).to_have_text(told)
        assert not list(misfits(page.page, holds_cards=True))

    play_until(lambda: anna.event["sheet"], clara, davis)
    ours, theirs = anna.event["sheet"][0][:2]
    expect(anna.page.locator(".netting .total")).to_have_text(signed(ours - theirs))
    expect(anna.sheet_row("Net")).to_have_text([str(ours or "–"), str(theirs or "–")])
    play_to_the_end(*pages)
    assert_all_agree_on_the_ending(pages, columns=(0, 1))
    assert anna.assert_saw_no_hidden_card()


@pytest.mark.parametrize(("format", "columns"), [("three", 3), ("partners", 2)])
def test_two_people_finish_with_the_computer_in_the_other_places(
    start_site, phones, format, columns
):
    site = start_site(env={"GINRUMMY_BOT_PAUSE": "0"})
    anna, boris = pages = phones("Anna", "Boris")
    boris.sit_down(anna.host_game(site.plain_url, format, target=5))
    anna.page.locator("#computers-form select").select_option("easy")
    anna.page.locator("#computers-form button").click()
    play_to_the_end(*pages)
    assert_all_agree_on_the_ending(pages, range(columns))
    computers = ["Computer"] if format == "three" else ["Computer\xa01", "Computer\xa02"]
    headings = boris.page.locator("#sheet-dialog thead bdi").all_text_contents()
    assert headings == [*NAMES[:2], *computers]
    for page in pages:
        page.assert_saw_no_hidden_card()


def test_a_hand_of_three_leads_to_the_next_and_leaving_ends_it_for_all(site, phones):
    pages = phones(*NAMES[:3])
    start(site, pages, "three", target=1000)
    (out,) = (page for page in pages if page.state["seat"] is None)
    expect(out.page.locator("#role")).to_have_text("You are next: you play the winner.")
    out.open("menu")
    assert out.page.locator("#resign").bounding_box()["height"] < 50  # on one line
    out.page.keyboard.press("Escape")
    out.say("Good luck")
    out.page.keyboard.press("Escape")
    for page in pages:
        expect(page.page.locator("#chat-lines .said")).to_have_text("Good luck")
        if page is not out:
            assert page.page.locator("#far-bubble").evaluate(TAIL) == "none"
    play_until(lambda: len(out.event["rounds"]) == 2, *pages)
    assert out.assert_saw_no_hidden_card()

    (played,), (following,) = out.event["rounds"]
    first, second = (pages[place] for place in following["players"])
    (sitter,) = set(pages) - {first, second}
    assert [page.loads for page in pages] == [0, 0, 0]
    for page in (second, sitter):
        page.page.reload()
    for page in pages:
        page.wait_for_status("between_hands")
        expect(page.page.locator("#progress")).to_have_text("Hand 1 · to 1000")
        expect(page.page.locator(".hand-end")).to_be_visible()
        scores = page.page.locator(".score b").all_text_contents()
        assert sorted(map(int, scores)) == sorted(played["scores"])
    for page in (first, second):
        expect(page.page.locator("#next-hand")).to_have_text(
            "Deal me in" if page is out else "Next hand"
        )
    assert not list(misfits(first.page, holds_cards=False))
    assert_accessible(first.page)

    first.press("next-hand")
    for page in (first, sitter):
        expect(page.page.locator("#what-next")).to_contain_text(f"Waiting for {second.name}.")
    second.press("next-hand")
    for page in (first, second):
        expect(page.page.locator("#progress")).to_have_text("Hand 2 · to 1000")
        expect(page.page.locator("#near-hand button")).to_have_count(10)

    checker = first if first is not out else second
    checker.open("sheet")
    checker.page.locator("#sheet-dialog [data-checks-deal]").click()
    expect(checker.page.locator("#deal-verdict")).to_have_text("This deal checks out")

    sitter.resign()
    expect(sitter.page.locator(".match-end")).to_contain_text("You left the game.")
    expect(first.page.locator(".match-end")).to_contain_text(f"{sitter.name} left the game.")
    expect(first.page.locator(".ranks dt").last).to_have_text(f"3. {sitter.name}")


def test_the_waiting_room_of_partners(site, phones):
    anna, boris, clara, stranger = phones(*NAMES[:3], "Stranger")
    invite = anna.host_game(site.plain_url, "partners", target=125)
    boris.sit_down(invite, side="With Anna")
    sides = anna.page.locator("#places ul")
    expect(sides.first).to_contain_text("Boris")
    boris.page.get_by_role("button", name="Sit here").first.click()
    expect(sides.last).to_contain_text("Boris")
    assert_accessible(anna.page)

    anna.page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    clara.sit_down(invite)
    expect(anna.page).to_have_title(re.compile("Clara has sat down"))
    clara.press("leave-room")
    expect(anna.page.locator("#room-status")).to_have_text("Waiting for 2 more players")

    stranger.page.goto(anna.page.url)
    expect(stranger.page.locator("#places bdi")).to_have_text(["Anna", "Boris"])
    assert invite.split("/")[-2] not in stranger.page.content()
    expect(stranger.page.locator("#waiting button:visible")).to_have_count(0)
    anna.press("cancel-game")
    expect(boris.page.get_by_role("heading", name="The game is cancelled.")).to_be_visible()
    expect(boris.page.locator("#link-gone")).to_be_hidden()  # it would cover "← Lobby"


def test_a_spectator_follows_both_tables_and_sees_each_showdown(site, phones):
    fields = {"format": "partners", "rules": {"target": 1000}, "turn_seconds": 600}
    event, players = enter_event(site.url, NAMES, **fields)
    (watcher,) = phones("Watcher")
    page = watcher.page
    page.goto(f"{site.plain_url}/e/{event['id']}/")
    expect(page.locator("#room-status")).to_contain_text("Waiting for Anna and Boris")

    with follow(players[0], event) as news:

        def sockets(pairing):
            return [
                players[place].connect({"id": pairing["table"]}) for place in pairing["players"]
            ]

        here, there = map(sockets, news.state["rounds"][0])
        for socket in here + there:
            socket.send("ready")
        watcher.wait_for_status("playing")
        watcher.press("other-table")
        expect(page.locator(".player-name")).to_have_text(["Davis", "Clara"])
        for table in (there, here):
            for socket in table:
                socket.until(lambda state: state["status"] == "playing")
            play_hand(table)
        following = sockets(news.until(lambda state: len(state["rounds"]) == 2)["rounds"][1][1])

    expect(page.locator("#what-next")).to_contain_text("Waiting for Clara and Boris")
    expect(page.locator(".netting")).to_be_visible()
    expect(page.locator("#next-deal")).to_contain_text("Next deal in 0:")
    following[0].send("resign")
    expect(page.locator(".match-end")).to_contain_text("Clara resigned.")
    expect(page.locator(".ranks dt")).to_have_text(["1. Boris and Davis", "2. Anna and Clara"])
    assert watcher.assert_saw_no_hidden_card()
    assert watcher.loads == 1
    for socket in here + there + following:
        socket.close()


def test_a_place_outlasts_a_lost_link_and_signing_up_but_not_deleting_the_account(
    start_site, phones
):
    site = start_site()
    pages = phones(*NAMES[:3], expect_errors=["WebSocket", "ERR_CONNECTION", "ERR_EMPTY"])
    start(site, pages, "three", target=1000)
    mover = next(page for page in pages if page.state["hand"]["legal"])
    (out,) = (page for page in pages if page.state["seat"] is None)
    held, address = mover.cards(), mover.page.url

    site.stop()
    expect(out.page.locator("#link-lost")).to_be_visible()
    site.start()
    mover.play("pass")
    out.wait_for_version(mover.version)
    expect(out.page.locator("#link-lost")).to_be_hidden()

    mover.page.goto(f"{site.plain_url}/accounts/sign-up/?next=/e/{out.event['id']}/")
    for field, text in {"username": "Ilze", "password1": PASSWORD, "password2": PASSWORD}.items():
        mover.page.locator(f"main [name={field}]").fill(text)
    mover.page.locator("main form .primary").click()
    expect(out.page.locator("#sheet-dialog thead")).to_contain_text("Ilze")
    mover.page.goto(address)
    expect(mover.page.locator("#near-hand button")).to_have_count(10)
    assert mover.cards() == held

    mover.page.goto(f"{site.plain_url}/accounts/delete/")
    mover.page.locator("main [type=password]").fill(PASSWORD)
    mover.page.keyboard.press("Enter")
    expect(out.page.locator(".match-end")).to_contain_text("Anonymous left the game.")
    assert out.loads == 0
