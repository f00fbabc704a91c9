from playwright.sync_api import expect

from tests.browser.lobby_page import make_table, sit_down


def test_a_past_opponent_sees_a_challenge_live_and_answers(site, new_page):
    anna, janis = new_page(), new_page(viewport=(390, 844), touch=True)
    janis.goto(make_table(anna, site.plain_url, "Anna"))
    sit_down(janis, "Jānis")
    expect(janis.locator("#near-hand button")).to_have_count(10)
    janis.evaluate("""() => {
        const socket = new WebSocket(`ws://${location.host}/ws/tables/${location.pathname.split("/")[2]}/`);
        socket.onopen = () => socket.send('{"type": "resign"}');
    }""")
    anna.goto(site.plain_url)
    anna.get_by_text("They resigned").wait_for()

    def challenge(sender, receiver):
        for page in (receiver, sender):
            page.goto(site.plain_url)
        sender.get_by_role("link", name="All your matches and opponents").click()
        sender.get_by_role("link", name="Challenge").click()
        sender.get_by_role("button", name="Send the challenge").click()
        expect(sender.get_by_text("Waiting for an answer")).to_be_visible()

    challenge(anna, janis)
    janis.get_by_role("button", name="Decline").click()
    expect(janis.get_by_text("You have declined the challenge from Anna (guest).")).to_be_visible()
    expect(anna.get_by_text("declined")).to_be_visible()
    expect(anna.locator("#link-gone")).to_be_hidden()  # on a phone it would cover "← Lobby"

    challenge(janis, anna)
    expect(anna.get_by_role("button", name="Accept")).to_be_visible()
    anna.get_by_role("link", name="Rules", exact=True).click()
    anna.get_by_role("link", name="Answer").click()
    anna.get_by_role("button", name="Sit down").click()
    for page in (anna, janis):
        expect(page.locator("#near-hand button")).to_have_count(10)
