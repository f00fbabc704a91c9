import re
import secrets

from playwright.sync_api import expect

from tests.browser.lobby_page import make_table
from tests.support.player import Player, deal
from tests.support.visitor import Visitor

PHONE = {"viewport": (390, 844), "touch": True}
PASSWORD = "ten low cards"


def submit(page, button, fields):
    for label, value in fields.items():
        page.get_by_label(label, exact=True).fill(value)
    page.get_by_role("main").get_by_role("button", name=button).click()


def follow(page, link):
    page.get_by_role("main").get_by_role("link", name=link).click()


def guest_link(site, name):
    code = (
        "from games.accounts import device_links, services;"
        f"print(device_links.make_code(services.create_guest({name!r})))"
    )
    return f"{site.plain_url}/accounts/continue/{site.manage('shell', '-v0', '-c', code).strip()}/"


def test_a_guest_moves_to_another_device_and_signs_up(site, new_page):
    phone, laptop = new_page(**PHONE), new_page()
    name = "Ōda<b>" + "W" * 24
    phone.goto(guest_link(site, name))
    assert phone.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"][0]
    submit(phone, "Continue here", {})
    phone.wait_for_url(f"{site.plain_url}/")
    phone.goto(f"{site.plain_url}/accounts/device/?next=/accounts/")
    expect(phone.get_by_role("img", name="QR code")).to_be_visible()

    laptop.goto(phone.get_by_label("Your private link").input_value())
    submit(laptop, "Continue here", {})
    expect(laptop.get_by_role("heading", level=2)).to_have_text(re.compile(f"{name}.*guest", re.I))

    submit(laptop, "Sign out", {})
    expect(laptop.get_by_text("You would lose your matches.")).to_be_visible()
    follow(laptop, "Create an account")
    submit(laptop, "Create account", {"Password": PASSWORD, "Password again": PASSWORD})
    expect(laptop.get_by_text("Your account is ready.")).to_be_visible()

    phone.goto(f"{site.plain_url}/accounts/")
    submit(phone, "Sign in", {"Your name": name.swapcase(), "Password": PASSWORD})
    expect(phone.get_by_role("heading", level=2)).to_have_text(name)


def test_a_forgotten_password_is_reset_by_mail(start_site, new_page, tmp_path):
    site = start_site(redis=False, env={"EMAIL_URL": f"filemail:///{tmp_path}"})
    page = new_page(**PHONE)
    page.goto(f"{site.url}/accounts/sign-up/?next=/accounts/")
    passwords = {"Password": PASSWORD, "Password again": PASSWORD}
    fields = {"Your name": "Ilze", "E-mail (optional)": "ilze@example.org"}
    submit(page, "Create account", fields | passwords)
    submit(page, "Sign out", {})
    expect(page.get_by_text("You have signed out.")).to_be_visible()

    page.goto(f"{site.url}/accounts/")
    follow(page, "Forgot your password?")
    submit(page, "Send the link", {"E-mail": "ilze@example.org"})
    expect(page.get_by_role("heading", name="Check your mail")).to_be_visible()
    (mail,) = tmp_path.iterdir()
    page.goto(re.search(r"http://\S+", mail.read_text())[0])
    submit(page, "Save", dict.fromkeys(["New password", "New password again"], "a run of hearts"))
    submit(page, "Sign in", {"Your name": "Ilze", "Password": "a run of hearts"})
    expect(page.get_by_role("heading", level=2)).to_have_text("Ilze")


def test_a_home_screen_app_takes_a_guests_matches_by_code(site, new_page):
    safari, app = new_page(**PHONE), new_page(**PHONE)
    make_table(safari, site.plain_url, "Anna")
    safari.goto(f"{site.plain_url}/accounts/device/")
    app.goto(site.plain_url)
    follow(app, "Bring your matches here")
    submit(app, "Continue", {"Code": safari.locator(".device-code").inner_text().lower()})
    submit(app, "Continue here", {})
    expect(app.get_by_role("region", name="Your matches")).to_contain_text("No opponent yet")


def test_dates_are_the_readers_own_also_when_patched_in(site, new_page):
    page = new_page(locale="en-GB", timezone_id="Pacific/Auckland")
    page.goto(f"{site.url}/rules/")
    for day in (1, 2):
        page.evaluate(
            """async (html) => {
                const script = document.querySelector("[src$='times.js']").src;
                const { patch } = await import(new URL("site/patch.js", script));
                const shown = document.querySelector("main");
                patch(shown, Object.assign(shown.cloneNode(), { innerHTML: html }));
            }""",
            f'<time datetime="2026-03-0{day}T20:30:00+00:00" data-style="datetime">UTC</time>',
        )
        expect(page.locator("time")).to_have_text(re.compile(f"^{day + 1} Mar 2026.*09:30$"))


def seated_in(page, site, guest, table):
    page.context.add_cookies([{"name": "sessionid", "value": guest.session, "url": site.url}])
    page.goto(f"{site.url}/t/{table['id']}/")
    expect(page.locator("#near-hand button")).to_have_count(10)


def dealt_to_a_guest(site, host, **options):
    table = host.make_table(**options)
    guest = Visitor(site.url).sit_down(table, "Anna")
    with host.connect(table) as north, guest.connect(table) as south:
        deal([north, south])
    return guest, table


def test_signing_up_elsewhere_leads_back_to_a_private_table(site, new_page):
    guest, table = dealt_to_a_guest(site, Player(site.url), spectators="nobody")
    phone, name = new_page(**PHONE), secrets.token_hex(6)
    seated_in(phone, site, guest, table)
    guest.sign_up(name, PASSWORD)
    expect(phone.locator("#seat-lost")).to_be_visible()
    expect(phone.get_by_text("This table is closed.")).to_be_hidden()
    phone.locator("#seat-lost a").click()
    submit(phone, "Sign in", {"Your name": name, "Password": PASSWORD})
    expect(phone.locator("#near-hand button")).to_have_count(10)


def test_rematch_goes_when_the_opponent_deletes_their_account(site, new_page):
    leaver, stayer = Visitor(site.url), Visitor(site.url)
    table = leaver.make_table("Boris")
    invite = re.search(r"http\S+/join/[^/]+/", leaver.request("GET", f"/t/{table['id']}/").text)[0]
    stayer.sit_down({"invite_url": invite}, "Anna")
    page = new_page()
    with leaver.connect(table) as north:
        north.send("ready")
        seated_in(page, site, stayer, table)
        north.send("resign")
        expect(page.get_by_role("button", name="Rematch")).to_be_visible()
    leaver.submit("/accounts/delete/")
    expect(page.get_by_role("button", name="Rematch")).to_be_hidden()
