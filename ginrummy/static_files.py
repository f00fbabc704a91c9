"""Static files, served from a folder named by a hash of them all: /static/HASH/js/table.js.

Browsers may keep such files for ever. Because the hash is in the folder and not in each name,
relative imports between ES modules need no rewriting, and a page never mixes two releases.
Until `collect` has run (in tests, or under plain Daphne) files come from their sources.
"""

import hashlib
import re
import shutil
from pathlib import Path

import brotli
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse
from whitenoise.compress import Compressor
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import StaticFile

HASH_LENGTH = 12
COMMENT = re.compile(rb"^ *(?://.*|/\*(?:[^*]|\*(?!/))*\*/)$", re.MULTILINE)
RELEASES_KEPT = 3  # Pages opened before an upgrade still ask for the older files.


class ReleaseStorage(StaticFilesStorage):
    release = ""

    def url(self, name: str | None) -> str:
        return super().url(f"{self.release}/{name}" if self.release else name)

    def collect(self) -> None:
        """Copy and compress the files unless that is done. Call it from one process at a time."""
        sources = _read_sources()
        digest = hashlib.sha256()
        for name, content in sorted(sources.items()):
            digest.update(f"{name}\0{len(content)}\0".encode() + content)
        folder = Path(self.location) / digest.hexdigest()[:HASH_LENGTH]
        if folder.exists():
            folder.touch()
        else:
            _write_release(folder, sources)
            _drop_releases_before(folder)
        self.release = folder.name


def _read_sources() -> dict[str, bytes]:
    sources: dict[str, bytes] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list([".*", "*~", "*.d.ts"]):
            content = Path(storage.path(name)).read_bytes()
            is_ours = name.startswith(("js/", "css/"))
            sources.setdefault(name, _without_comments(content) if is_ours else content)
    return sources


def _without_comments(source: bytes) -> bytes:
    """Those on lines of their own, which are a fifth of a table's weight. Line numbers stay."""
    return COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), source)


class QuickCompressor(Compressor):  # type: ignore[misc]
    @staticmethod
    def compress_brotli(data: bytes) -> bytes:
        """The first start waits for this. The best quality saves 8%, in thirty times as long."""
        compressed: bytes = brotli.compress(data, quality=5)
        return compressed


def _write_release(folder: Path, sources: dict[str, bytes]) -> None:
    # A folder gets its name only once it is whole, so a crash leaves nothing half done.
    draft = folder.with_name("draft")
    shutil.rmtree(draft, ignore_errors=True)
    compressor = QuickCompressor(quiet=True)
    for name, content in sources.items():
        path = draft / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        if compressor.should_compress(name):
            compressor.compress(str(path))
    draft.rename(folder)


def _drop_releases_before(new: Path) -> None:
    releases = list(new.parent.glob("[0-9a-f]" * HASH_LENGTH))
    # The new one comes last whatever its date, as the clock may have been set back.
    releases.sort(key=lambda path: (path == new, path.stat().st_mtime))
    for release in releases[:-RELEASES_KEPT]:
        shutil.rmtree(release)


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    @staticmethod
    def serve(static_file: StaticFile, request: HttpRequest) -> HttpResponse:
        """Answer in one piece. WhiteNoise streams in a way that Django warns of under ASGI."""
        found = static_file.get_response(request.method, request.META)
        response = HttpResponse(status=int(found.status))
        del response["Content-Type"]
        if found.file:
            response.content = found.file.read()
            found.file.close()
        for name, value in found.headers:
            response[name] = value
        return response
