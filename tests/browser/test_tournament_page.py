"""A small evening on the tournament's page, with its organiser on a phone."""

import re

from playwright.sync_api import expect

from tests.browser.wake_locks import count_wake_locks, expect_wake_locks
from tests.support.player import Player

PHONE = (390, 844)
AT_A_TABLE = re.compile("/t/")
HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""
HAND_OVER = """
from games.models import Entrant, Event
guest = Entrant.objects.get(event={id!r})
Event.objects.filter(pk={id!r}).update(organiser=guest.user)
guest.delete()
"""
LEAVE_OUT = """
from dataclasses import replace
from games.services.events.changes import change_event, with_leaving
def decide(event, replace=replace, with_leaving=with_leaving):
    others = tuple(each for each in event.rounds[0] if 0 not in each.players)
    return with_leaving(replace(event, rounds=(others,)), 0, "no_show")
change_event({id!r}, decide)
"""


def joined(page, event, name):
    page.goto(event["invite_url"])
    page.get_by_label("Your name").fill(name)
    press(page, "Join the tournament")
    expect(page.locator("#headline")).not_to_be_empty()
    return page


def press(within, name):
    within.get_by_role("button", name=name, exact=True).first.click()


def enter(site, event, *names):
    for name in names:
        answer = Player(site.url, name).post(f"events/{event['id']}/join", invite=event["invite"])
        answer.raise_for_status()


def end_tables(organiser, winner):
    live = organiser.locator("#round [data-live]")
    for left in range(live.count(), 0, -1):
        expect(live).to_have_count(left)
        press(live.first, "Manage")
        press(organiser, "End this match…")
        dialog = organiser.locator("#end-table-dialog")
        choices = dialog.locator("label")
        choices.nth(int(winner in choices.nth(1).inner_text())).click()
        press(dialog, "End the match")
        expect(dialog).to_be_hidden()


def test_an_evening_from_the_invite_to_running_it_again(site, new_page):
    event = Player(site.url).post("events", format="swiss", name="Friday", play=False).json()
    organiser = joined(new_page(PHONE, touch=True), event, "Olga")
    site.manage("shell", "-v0", "-c", HAND_OVER.format(id=event["id"]))
    anna = joined(new_page(), event, "Anna")
    organiser.reload()
    expect(anna.locator("#headline")).to_have_text("Waiting for 3 more players")
    enter(site, event, "B", "C", "D", "E", "F")
    expect(anna.locator("#headline")).to_have_text("Waiting for the organiser to start")

    anna.evaluate(HIDE, True)
    press(organiser, "Start the tournament")
    expect(anna).to_have_title(re.compile("Your table is waiting for you"))
    anna.evaluate(HIDE, False)
    expect(anna).to_have_url(AT_A_TABLE)
    anna.goto(event["url"])
    expect(anna.locator("#detail")).to_contain_text("The time to arrive runs out in")
    anna.locator("#chat-text").fill("Good evening")
    anna.keyboard.press("Enter")
    expect(organiser.locator("#unread")).to_have_text("1")
    expect(anna).to_have_url(event["url"])

    latecomer = joined(new_page(PHONE), event, "Late")
    expect(latecomer.locator("#headline")).to_have_text("You play from the next round")
    expect(latecomer.locator("#detail")).to_contain_text(
        "3 tables are waiting for their players. The time to arrive runs out in"
    )
    expect(latecomer.get_by_role("button", name="Manage")).to_have_count(0)
    latecomer.close()

    press(organiser, "Pause after this round")
    end_tables(organiser, winner="Anna")
    expect(anna.locator("#headline")).to_have_text("A pause between rounds")
    press(organiser.locator("#round .match", has_text="Anna"), "Correct")
    organiser.locator("#correct-dialog [value=win1]").check()
    organiser.locator("[name=first_score]").fill("28")
    expect(organiser.locator("#odd-score")).to_be_visible()
    organiser.get_by_role("radio", name="Draw").check()
    expect(organiser.locator("#odd-score")).to_be_hidden()
    press(organiser.locator("#correct-dialog"), "Correct")
    expect(anna.locator("#standings .mine .points")).to_have_text("1")
    expect(anna.locator(".corrections")).to_contain_text("won by walkover")

    press(anna, "Withdraw from the tournament")
    press(organiser, "End the pause")
    # The pairing has to start a process, at a low priority.
    expect(anna).to_have_title(re.compile("Your table is waiting for you"), timeout=120_000)
    press(anna, "Go back")  # only now may she be taken away
    expect(anna).to_have_url(AT_A_TABLE)

    anna.goto(event["url"])
    press(organiser, "End early")
    press(organiser.locator("#end-dialog"), "End early")
    expect(anna.locator("#headline")).to_have_text("The tournament was ended early")
    press(organiser, "Run it again")
    press(anna, "Join the next tournament")
    expect(organiser.locator(".entrants")).to_contain_text("Anna")
    press(organiser, "Cancel the tournament")
    press(organiser.locator("#cancel-dialog"), "Cancel the tournament")
    expect(anna.locator("#headline")).to_have_text("The tournament is cancelled.")


def test_the_screen_stays_on_only_while_a_player_may_be_called(site, new_page):
    organiser = Player(site.url)
    event = organiser.post("events", format="swiss", play=False).json()
    page = joined(count_wake_locks(new_page(PHONE)), event, "Anna")
    expect_wake_locks(page, 1)
    page.evaluate(HIDE, True)
    expect_wake_locks(page, 0)
    page.evaluate(HIDE, False)
    expect_wake_locks(page, 1)
    organiser.post(f"events/{event['id']}/remove", player=0).raise_for_status()
    expect_wake_locks(page, 0)


def test_nobody_is_promised_a_round_after_the_last(site, new_page):
    organiser = Player(site.url)
    event = organiser.post("events", format="swiss", rounds=1, play=False).json()
    page = joined(new_page(PHONE), event, "Anna")
    page.goto("about:blank")
    enter(site, event, "B", "C", "D")
    organiser.post(f"events/{event['id']}/start").raise_for_status()
    site.manage("shell", "-v0", "-c", LEAVE_OUT.format(id=event["id"]))
    page.goto(event["url"])
    expect(page.locator("#headline")).to_contain_text("You missed a round")
    expect(page.get_by_role("button", name="I’m back")).to_be_hidden()
    expect(page.locator("[data-when=notices]")).to_have_attribute("hidden", "")


def test_whoever_is_removed_from_a_private_tournament_loses_its_page(site, new_page):
    organiser = Player(site.url)
    event = organiser.post("events", format="swiss", spectators="nobody", play=False).json()
    page = joined(new_page(expect_errors=["status of 403"]), event, "Anna")
    enter(site, event, "Boris")
    expect(page.locator(".entrants")).to_contain_text("Boris")
    organiser.post(f"events/{event['id']}/remove", player=0).raise_for_status()
    expect(page.locator("h1")).to_have_text("This tournament is private")


def test_a_league_says_who_is_waiting_and_takes_nobody_away(site, new_page):
    boris = Player(site.url, "Boris")
    event = boris.post("events", format="round_robin", all_at_once=True).json()
    page = joined(new_page(PHONE), event, "Anna")
    enter(site, event, "Carl")
    boris.post(f"events/{event['id']}/start").raise_for_status()
    expect(page.locator("#headline")).to_have_text("You have 2 matches left to play")
    expect(page.locator("#detail")).to_contain_text("The first deadline is in 42 days.")
    table = page.locator("#my-matches .match", has_text="Boris").get_attribute("data-key")
    with boris.connect({"id": table}):
        expect(page.locator("#headline")).to_have_text(
            "Boris guest is waiting for you at the table"
        )
    expect(page).to_have_url(event["url"])


def test_the_projector_turns_its_pages(site, new_page):
    event = Player(site.url, "First").post("events", format="swiss").json()
    enter(site, event, *(f"Player {number}" for number in range(74)))
    page = new_page((1280, 720))
    page.clock.install()
    page.goto(f"{event['url']}projector/")
    expect(page.locator(".turning")).to_have_text("1 / 2")
    expect(page.get_by_text("First")).to_be_in_viewport()
    page.clock.run_for(8000)
    expect(page.get_by_text("Player 73")).to_be_in_viewport()
