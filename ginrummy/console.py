"""The `ginrummy` command and manage.py: Django's commands, with `serve` as the default."""

import atexit
import gc
import os
import sys
from importlib import import_module
from pathlib import Path

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class

# These only read the files they are given. They run without the site's settings, so they
# make no data folder and do not care what DATABASE_URL holds.
STANDALONE_COMMANDS = {"arena", "replay"}


def main() -> None:
    # Collecting while Django loads, and again as Python ends, took a third of a command's time.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)

    program, *arguments = sys.argv
    if not arguments or (
        arguments[0].startswith("-") and arguments[0] not in {"-h", "--help", "--version"}
    ):
        arguments.insert(0, "serve")
    argv = [program, *arguments]

    if arguments[0] in STANDALONE_COMMANDS:
        settings.configure(LOCALE_PATHS=[Path(__file__).parent / "locale"])
        django.setup()
        load_command_class("games", arguments[0]).run_from_argv(argv)
        return

    try:
        # Django would bury a bad setting under a traceback, or under "Unknown command".
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ginrummy.settings"))
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    execute_from_command_line(argv)
