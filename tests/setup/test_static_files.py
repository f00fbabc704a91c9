import gzip
import os
import time

import brotli
import pytest

from ginrummy.static_files import RELEASES_KEPT, ReleaseStorage


@pytest.fixture
def script(settings, tmp_path):
    (tmp_path / "source").mkdir()
    settings.STATICFILES_DIRS = [tmp_path / "source"]
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STATIC_ROOT = tmp_path / "static"
    path = tmp_path / "source" / "deal.js"
    path.write_text("deal();\n" * 100)
    return path


def collected(root):
    storage = ReleaseStorage()
    storage.collect()
    return root / storage.url("deal.js").removeprefix("/")


def test_files_are_served_before_any_collection(client, settings):
    del settings.WHITENOISE_AUTOREFRESH  # as on a real site
    response = client.get(ReleaseStorage().url("css/tokens.css"))
    assert response["Content-Type"].startswith("text/css")
    assert b":root" in response.content
    assert "immutable" not in response["Cache-Control"]


def test_files_are_compressed_once_and_left_alone_until_they_change(script, tmp_path):
    first = collected(tmp_path)
    assert gzip.decompress(first.with_suffix(".js.gz").read_bytes()) == script.read_bytes()
    assert brotli.decompress(first.with_suffix(".js.br").read_bytes()) == script.read_bytes()
    written = first.stat().st_mtime_ns
    assert collected(tmp_path) == first
    assert first.stat().st_mtime_ns == written


def test_a_change_to_an_imported_module_moves_its_importer_too(script, tmp_path):
    imported = script.with_name("shuffle.js")
    imported.write_text("1")
    before = collected(tmp_path)
    imported.write_text("2")
    after = collected(tmp_path)
    assert before.with_name("shuffle.js").read_text() == "1"
    assert after.with_name("shuffle.js").read_text() == "2"


def test_old_releases_and_the_draft_of_a_crashed_start_are_cleared(script, tmp_path):
    (tmp_path / "static" / "draft").mkdir(parents=True)
    (tmp_path / "static" / "draft" / "half.js").touch()
    assert not collected(tmp_path).with_name("half.js").exists()
    for number in range(RELEASES_KEPT + 2):
        script.write_text(f"deal({number});")
        assert collected(tmp_path).exists()
    assert len(list((tmp_path / "static").iterdir())) == RELEASES_KEPT


def test_the_new_release_is_kept_when_the_clock_has_been_set_back(script, tmp_path):
    tomorrow = time.time() + 24 * 3600
    for number in range(RELEASES_KEPT + 1):
        script.write_text(f"deal({number});")
        assert collected(tmp_path).exists()
        for release in (tmp_path / "static").iterdir():
            os.utime(release, (tomorrow, tomorrow))
    assert len(list((tmp_path / "static").iterdir())) == RELEASES_KEPT


def test_our_comments_are_not_served_and_the_code_keeps_its_lines(script, tmp_path):
    code = ['get("//a"); // b', "/** @type {C} */ (d).go(); /* e */", "  end();"]
    ours = script.with_name("js") / "cut.js"
    ours.parent.mkdir()
    ours.write_text("\n".join(["// Why.", code[0], "  /**", "   * How.", "   */", *code[1:]]))
    served = collected(tmp_path).with_name("js") / "cut.js"
    assert served.read_text().split("\n") == ["", code[0], "", "", "", *code[1:]]
