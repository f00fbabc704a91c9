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


def _first(names):
    return next(filter(None, (shutil.which(name) for name in names if name)), None)


def _initdb():
    found = (path for folder in POSTGRES_FOLDERS for path in Path("/").glob(f"{folder}/initdb"))
    return _first(["initdb", *sorted(found, reverse=True)])


FINDERS = {
    "Redis": lambda: _first(["redis-server", "valkey-server"]),
    "PostgreSQL": _initdb,
    "Chromium": lambda: _first([os.environ.get("CHROMIUM"), *CHROMIUM_NAMES]),
    "Git": lambda: _first(["git"]),
    "Caddy": lambda: _first(["caddy"]),
}


def headless_shell():
    """Chromium without the windows around its pages, if the machine has it and none is named."""
    return None if os.environ.get("CHROMIUM") else shutil.which("chromium-headless-shell")


def find(name):
    if path := FINDERS[name]():
        return path
    raise RuntimeError(f"{name} is not installed. scripts/test installs it.")
