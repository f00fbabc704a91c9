"""A host names and closes the club in the admin site, while an outsider is watching."""

from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.support.club import HOST, PAGE, PASSWORD, image_file, make_host
from tests.support.player import Player


def test_closing_the_club_and_joining_it_by_its_link(start_site, new_page):
    site = start_site(redis=False)
    make_host(site)
    table = Player(site.url, "Zelma").make_table()
    lobby, watcher = (new_page(expect_errors=["status of 403"]) for _ in range(2))
    lobby.goto(site.url)
    watcher.goto(table["url"])

    host = new_page(viewport=(390, 844))
    host.goto(site.url + PAGE)
    host.locator("[name=username]").fill(HOST)
    host.locator("[name=password]").fill(PASSWORD)
    host.locator("[type=submit]").first.click()
    host.locator("#id_name").fill("Rīgas klubs")
    logo = {"name": "logo.png", "mimeType": "image/png", "buffer": image_file().read()}
    host.locator("#id_logo").set_input_files(logo)
    host.get_by_label("Members only").check()
    host.get_by_role("button", name="Save").click()
    link = host.locator(".share input").input_value()
    with host.expect_download() as download:
        host.get_by_role("link", name="Download the QR code").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    for address in "/admin/", PAGE:
        host.goto(site.url + address)
        assert host.evaluate("document.documentElement.scrollWidth") <= 390
        assert list(violations(host)) == []

    for page in lobby, watcher:
        expect(page).to_have_title("Members only · Rīgas klubs")
    expect(lobby.locator(".club-logo")).to_have_js_property("naturalWidth", 120)
    lobby.goto(link)
    lobby.get_by_label("Your name").fill("Anna")
    lobby.get_by_role("button", name="Join the club").click()
    expect(lobby.locator("h1")).to_have_text("Rīgas klubs")

    host.get_by_label("Members only").uncheck()
    host.get_by_role("button", name="Save").click()
    expect(host.locator("#club-link")).to_be_hidden()
    assert watcher.reload().ok
