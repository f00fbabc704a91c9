"""Finds the programs that tests start. scripts/test asks too, before any package is installed."""

import os
import shutil
from pathlib import Path

CHROMIUM_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
# Debian and Homebrew keep the server's programs off the PATH.
POSTGRES_FOLDERS = (
    "usr/lib/postgresql/*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
)
MAC_FIREFOX = "/Applications/Firefox.app/Contents/MacOS/firefox"
WEBKIT_FOLDERS = ("lib/*/webkit2gtk-4.1", "lib*/webkit2gtk-4.1")
# For what the system's packages lack.
CONDA_FOLDER = Path(__file__).resolve().parents[2] / ".ci" / "conda"
FONT_FOLDERS = ("/usr/share/fonts", "/Library/Fonts", "~/Library/Fonts")


def _first(names):
    return next(filter(None, (shutil.which(str(name)) for name in names if name)), None)


def _initdb():
    found = (path for folder in POSTGRES_FOLDERS for path in Path("/").glob(f"{folder}/initdb"))
    return _first(["initdb", *sorted(found, reverse=True)])


def _mini_browser():
    found = (path for f in WEBKIT_FOLDERS for path in Path("/usr").glob(f"{f}/MiniBrowser"))
    return _first(found)


def _font(name):
    found = (path for folder in FONT_FOLDERS for path in Path(folder).expanduser().rglob(name))
    return next(found, None)


# All that a quick run may use.
QUICK_FINDERS = {
    "Redis": lambda: _first(["redis-server", "valkey-server"]),
    "Chromium": lambda: _first([os.environ.get("CHROMIUM"), *CHROMIUM_NAMES]),
    "DejaVu": lambda: _font("DejaVuSans.ttf") and _font("DejaVuSerif.ttf"),
}
FINDERS = QUICK_FINDERS | {
    "PostgreSQL": _initdb,
    "PgBouncer": lambda: _first(["pgbouncer", "/usr/sbin/pgbouncer"]),
    "Caddy": lambda: _first(["caddy"]),
    "Git": lambda: _first(["git"]),
}
# Only tests/browser_engines needs these, and not every system has them.
ENGINE_FINDERS = {
    "Firefox": lambda: _first(["firefox-esr", "firefox", MAC_FIREFOX]),
    "geckodriver": lambda: _first(["geckodriver", CONDA_FOLDER / "bin" / "geckodriver"]),
    "WebKitGTK": _mini_browser,
    "WebKitWebDriver": lambda: _first(["WebKitWebDriver"]),
    "Xvfb": lambda: _first(["Xvfb"]),
}


def headless_shell():
    """Chromium without the windows around its pages, if the machine has it and none is named."""
    return None if os.environ.get("CHROMIUM") else shutil.which("chromium-headless-shell")


class NotInstalledError(RuntimeError):
    pass


def find(name):
    if path := (FINDERS | ENGINE_FINDERS)[name]():
        return path
    script = "scripts/test" if name in QUICK_FINDERS else "scripts/test --all"
    raise NotInstalledError(f"{name} is not installed. On Debian, {script} installs it.")
