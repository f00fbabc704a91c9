"""A record-keeper's evening, from the sign-in to the log."""

import csv
import json
import zipfile

from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.support.player import Player, deal, play_match, play_move

PASSWORD = "ten low cards"


def sign_in(site, page):
    variables = {"DJANGO_SUPERUSER_PASSWORD": PASSWORD}
    site.manage(
        "createsuperuser", "--noinput", "--username=Keeper", "--email=k@x.lv", env=variables
    )
    page.goto(f"{site.url}/admin/")
    page.locator("[name=username]").fill("Keeper")
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url(f"{site.url}/admin/")


def sit(site, names, **options):
    host, friend = (Player(site.url, name) for name in names)
    table = host.make_table(**options)
    friend.join(table)
    return table, host, [host.connect(table), friend.connect(table)]


def export(page, action):
    page.wait_for_load_state()  # until its script has run, the toggle selects no row
    page.locator("#action-toggle").check()
    page.locator("[name=action]").select_option(label=action)
    with page.expect_download() as download:
        page.get_by_role("button", name="Go", exact=True).click()
    return download.value.path()


def test_a_record_keepers_evening(start_site, new_page):
    site, page = start_site(), new_page(timezone_id="Asia/Tokyo")
    played, eriks, sockets = sit(site, ("Ēriks", "=1+1"), rules={"target": 1})
    scores = play_match(sockets)["scores"]
    _, author, (rude, polite) = sit(site, ("Rude", "Polite"))
    deal([rude, polite])
    play_move([rude, polite])
    rude.send("chat", text="you play like a spoon")
    polite.read("chat")
    polite.send("report", number=1)
    polite.read("report")

    def said(text):
        expect(page.locator(".messagelist")).to_contain_text(text)

    def click(role, name):
        page.get_by_role(role, name=name).first.click()

    sign_in(site, page)
    expect(page.locator("#time-zone")).to_have_text("Time zone: Asia/Tokyo")
    page.context.clear_cookies(name="ginrummy_zone")  # as for someone who signed in at the club
    page.goto(page.url, wait_until="commit")
    expect(page.locator("#time-zone")).to_have_text("Time zone: Asia/Tokyo")
    assert sum(map(int, page.locator("#per-day .count").all_inner_texts())) == 2
    expect(page.locator("#playing-now")).to_contain_text("Rude (guest) – Polite (guest)")
    assert_accessible(page)

    click("link", "Rude (guest)")
    expect(page.locator("#content")).to_contain_text("The hand in play stays hidden")
    click("button", "End a stuck match")
    page.get_by_label("Polite (guest)").check()
    assert_accessible(page)
    click("button", "Yes, end it")
    said("Ended. Winner: Polite (guest).")
    assert polite.until(lambda state: state["ended"])["ended"] == {"by": "admin", "winner": 1}

    page.get_by_role("textbox", name="Search").fill("=1+1 (guest) – ĒRIKS")
    click("button", "Search")
    click("link", "Target reached")
    expect(page.locator("#result_list tbody tr")).to_have_count(1)
    with open(export(page, "Export as CSV"), encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    assert row["Created"].endswith("+09:00")
    assert (row["Player 1"], row["Player 2"]) == ("Ēriks (guest)", "'=1+1 (guest)")
    with zipfile.ZipFile(export(page, "Export as records")) as records:
        (name,) = records.namelist()
        assert json.loads(records.read(name)) == eriks.record(played)

    click("link", "Ēriks (guest)")
    expect(page.locator(".sheet")).to_contain_text("{} : {}".format(*scores))
    page.locator(".hand summary").last.click()
    expect(page.locator(".hand").last.locator("li").last).to_contain_text("goes out")
    assert_accessible(page)
    match_page = page.url
    click("link", "Open the replay")
    expect(page.get_by_role("button", name="One move forward")).to_be_visible()
    page.goto(match_page)
    click("button", "Verify against the engine")
    said("1 match agrees with the engine.")
    page.goto(match_page)
    click("button", "Annul the result")
    click("button", "Yes, annul it")
    said("Annulled, and ratings recomputed.")

    click("link", "Home")
    click("link", "1 reported chat line waits for review.")
    click("link", "you play like a spoon")
    expect(page.locator("mark")).to_have_text("you play like a spoon")
    click("button", "Deactivate the author")
    said("Deactivated: Rude (guest).")
    assert author.post("tables").status_code == 401

    click("link", "Log entries")
    done = ["Deactivated", "Deactivated", "Annulled", "Verified", "as records", "as CSV", "Ended"]
    expect(page.locator("td.field-what")).to_contain_text(done)
    for socket in (*sockets, rude, polite):
        socket.close()
