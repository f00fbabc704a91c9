"""The `ginrummy` command and manage.py: Django's commands, with `serve` as the default."""

import atexit
import gc
import os
import sys
import tomllib
from importlib import import_module, metadata
from pathlib import Path

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class

# These only read the files they are given. They run without the site's settings, so they
# make no data folder and do not care what DATABASE_URL holds.
STANDALONE_COMMANDS = {"arena", "replay"}

USAGE = """\
usage: {program} [COMMAND] [OPTIONS]

  serve            serve the site; the default (--lan, --port, --host, --workers)
  createsuperuser  make an admin
  changepassword   set a player's password
  backup           copy the whole site into a file
  restore          load a backup into a stopped site
  migrate          bring the database up to date, as serve does by itself
  replay           check records, and print their score sheets
  arena            play two bots against each other

"{program} COMMAND --help" explains one, and "{program} help" lists Django's too."""


def main() -> None:
    # Collecting while Django loads, and again as Python ends, took a third of a command's time.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)

    program, *arguments = sys.argv
    if arguments[:1] in (["-h"], ["--help"]):
        print(USAGE.format(program=Path(program).name))
        return
    if arguments[:1] == ["--version"]:
        print(f"Gin Rummy {_release()}")
        return
    if not arguments or arguments[0].startswith("-"):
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


def _release() -> str:
    project = Path(__file__).parents[1] / "pyproject.toml"
    if project.with_name("manage.py").exists():  # a checkout is not installed
        return str(tomllib.loads(project.read_text("utf-8"))["project"]["version"])
    return metadata.version("ginrummy")
