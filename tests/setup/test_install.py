"""The three ways to `pip install` the site. These tests download packages, as a user would."""

import json
import re
import shutil
import subprocess
import sys
import zipfile

import httpx
import pytest

from tests.support.player import play_hand, seat_two
from tests.support.site import CHECKOUT

pytestmark = [pytest.mark.slow, pytest.mark.needs("Git")]
PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--quiet"]


def build_wheel(source, folder):
    subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", folder, source], check=True)
    [wheel] = folder.glob("*.whl")
    return wheel


def contents(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return {entry.filename: entry.CRC for entry in archive.infolist()}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """The files here and now, committed to a repository of their own."""
    copy = tmp_path_factory.mktemp("source") / "ginrummy"
    # Other tests write to the caches meanwhile, through files that vanish.
    caches = ".*_cache", ".hypothesis", "__pycache__"
    ignored = shutil.ignore_patterns(".git", ".venv", ".ci", *caches)
    shutil.copytree(CHECKOUT, copy, ignore=ignored)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-C", copy]
    for step in ("init -q", "add .", "commit -q --no-gpg-sign -m Everything"):
        subprocess.run([*git, *step.split()], check=True)
    return copy


@pytest.fixture(scope="module")
def wheel(source, tmp_path_factory):
    return build_wheel(source, tmp_path_factory.mktemp("wheel"))


@pytest.fixture(scope="module")
def command(wheel, tmp_path_factory):
    """`ginrummy`, in an environment that holds only what the wheel asks for."""
    venv = tmp_path_factory.mktemp("venv")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    python = venv / "bin" / "python"
    subprocess.run([*PIP, "--python", python, "install", "--no-compile", wheel], check=True)
    yield [venv / "bin" / "ginrummy"]
    shutil.rmtree(venv)


def test_a_git_url_gives_the_same_files_as_the_checkout(source, wheel, tmp_path):
    assert contents(build_wheel(f"git+{source.as_uri()}", tmp_path)) == contents(wheel)


def test_the_wheel_holds_the_whole_site_and_nothing_else(source, wheel):
    names = set(contents(wheel))
    assert {name.split("/")[0] for name in names if "dist-info" not in name} == {
        "games",
        "ginrummy",
    }
    for folder in ("templates", "static"):
        files = [path for path in (source / folder).rglob("*") if path.is_file()]
        assert files
        assert {f"ginrummy/{path.relative_to(source)}" for path in files} <= names
    for domain in ("django", "djangojs"):
        assert f"ginrummy/locale/lv/LC_MESSAGES/{domain}.mo" in names


def test_the_installed_command_serves_pages_and_plays_a_hand(command, start_site):
    site = start_site(redis=False, command=command, start=False).start(from_nothing=True)
    assert "bin/ginrummy createsuperuser" in site.log
    home = httpx.get(site.url, headers={"Accept-Language": "lv"}, timeout=30).text
    assert '<html lang="lv"' in home
    assets = re.findall(r'"(/static/[^"#]+)', home)
    assert assets
    assert {httpx.get(site.url + asset).status_code for asset in assets} == {200}

    table, host, friend = seat_two(site.url)
    with host.connect(table) as north, friend.connect(table) as south:
        state = play_hand([north, south])
    assert httpx.get(table["url"], timeout=30).status_code == 200
    (site.folder / "match.json").write_text(json.dumps(host.record(table)))
    replayed = json.loads(site.manage("replay", "match.json", "--json"))
    assert [hand["outcome"] for hand in replayed["hands"]] == [state["hand"]["result"]["outcome"]]
    assert replayed["scores"] == state["scores"]
