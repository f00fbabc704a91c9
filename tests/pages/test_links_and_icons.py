"""What chat apps, search engines and home screens make of the site."""

import re
import struct
from html import unescape
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from games.accounts.device_links import make_code
from games.accounts.services import create_guest
from games.engine import Rules
from games.services.playing.seating import create_table
from games.services.tables.options import TableOptions
from tests.support.tables import hand_played, seated

pytestmark = pytest.mark.django_db

MARKUP = "<img src=x onerror=alert(1)>"
NOINDEX = '<meta name="robots" content="noindex">'


def static_file(url):
    return Path(finders.find(url.partition("/static/")[2])).read_bytes()


def invite_from(name):
    table = create_table(create_guest(name), TableOptions(rules=Rules(target=250)))
    return f"/t/{table.id}/join/{table.invite}/"


@pytest.mark.parametrize("name", ["Anna", MARKUP, '"><b>&amp;'])
def test_an_invite_previews_with_the_host_and_the_target(client, settings, name):
    settings.PUBLIC_URL = "https://gin.example"
    page = client.get(invite_from(name)).text
    tags = re.findall(r'<meta property="og:(\w+)" content="([^"<>]*)">', page)
    preview = {key: unescape(value) for key, value in tags}
    assert preview["title"].startswith(name)
    assert "250 points" in preview["description"]
    assert preview["image"].startswith("https://gin.example/static/")
    assert static_file(preview["image"]).startswith(b"\xff\xd8")


def test_private_links_are_neither_indexed_nor_passed_on(client):
    invite = invite_from("Anna")
    device_link = f"/accounts/continue/{make_code(create_guest('Boris'))}/"
    client.force_login(create_guest("Cilda"))
    for path in (invite, invite.partition("join")[0], device_link, "/accounts/device/"):
        response = client.get(path)
        assert response.status_code == 200
        assert NOINDEX in response.text
        assert response["Referrer-Policy"] == "same-origin"


@pytest.mark.parametrize("path", ["/", "/rules/"])
def test_public_pages_may_be_indexed(client, path):
    assert NOINDEX not in client.get(path).text


def test_the_manifest_has_its_icons_and_the_pages_colour(client):
    home = client.get("/").text
    manifest = client.get(re.search(r'rel="manifest" href="(.*?)"', home)[1]).json()
    assert f'name="theme-color" content="{manifest["theme_color"]}"' in home
    assert {icon["purpose"] for icon in manifest["icons"]} == {"any", "maskable"}
    for icon in manifest["icons"]:
        width, height = struct.unpack_from(">2I", static_file(icon["src"]), 16)
        assert icon["sizes"] == f"{width}x{height}"


@pytest.mark.parametrize("path", ["/favicon.ico", "/apple-touch-icon.png"])
def test_icons_are_where_browsers_look_unasked(client, path):
    assert b"\x89PNG" in static_file(client.get(path).url)


def test_a_name_stays_text_in_the_admin(client, django_user_model):
    guest = create_guest(MARKUP)
    table = hand_played(seated((guest, create_guest("Boris"))))
    client.force_login(django_user_model.objects.create_superuser("host", password="ten low cards"))
    for path in (
        "accounts/user/",
        f"accounts/user/{guest.pk}/change/",
        "games/match/",
        f"games/match/{table.id}/change/",
    ):
        page = client.get(f"/admin/{path}").text
        assert MARKUP not in page
        assert MARKUP in unescape(page), path
