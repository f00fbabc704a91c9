"""A running site's staff, and images for its logo."""

import io
import re

from PIL import Image

from tests.support.visitor import Visitor

PAGE = "/admin/games/club/"
HOST, PASSWORD = "Host", "ten low cards"
FORM = {"name": "", "welcome": "", "backup_hours": 24, "backups_kept": 7}


def club_form(shown=None, **changes):
    """What a browser sends for these changes to a page that showed the defaults, or `shown`."""
    before = FORM | (shown or {})
    return {f"initial-{name}": value for name, value in before.items()} | before | changes


def image_file(format="PNG", size=(120, 60), colour="gold", mode="RGB", **options):
    file = io.BytesIO()
    Image.new(mode, size, colour).save(file, format, **options)
    file.seek(0)
    file.name = f"logo.{format.lower()}"
    return file


def make_host(site):
    options = ["--no-input", "--username", HOST, "--email", "host@example.org"]
    site.manage("createsuperuser", *options, env={"DJANGO_SUPERUSER_PASSWORD": PASSWORD})


class Host(Visitor):
    def __init__(self, site):
        super().__init__(site.url)
        make_host(site)
        self.sign_in(HOST, PASSWORD)

    def set(self, **changes):
        self.submit(PAGE, **club_form(**changes))

    def do(self, action):
        self.submit(PAGE, action=action)

    @property
    def key(self):
        return re.search(r"/join/\?club=(\w+)", self.request("GET", PAGE).text)[1]

    def status(self, row):
        page = self.request("GET", "/admin/").text
        return re.search(rf'(?s)<tr id="status-{row}">.*?</tr>', page)[0]
