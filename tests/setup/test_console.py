import re
import sys

import pytest
from django.core.management import get_commands

from ginrummy import console


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ([], ["serve"]),
        (["--lan", "--port", "9000"], ["serve", "--lan", "--port", "9000"]),
        (["help"], ["help"]),
        (["migrate", "--check"], ["migrate", "--check"]),
    ],
)
def test_with_no_command_the_command_is_serve(monkeypatch, typed, meant):
    handed_to_django = []
    monkeypatch.setattr(sys, "argv", ["ginrummy", *typed])
    monkeypatch.setattr(console, "execute_from_command_line", handed_to_django.append)
    console.main()
    assert handed_to_django == [["ginrummy", *meant]]


def test_the_version_is_ours_and_not_djangos(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["ginrummy", "--version"])
    console.main()
    assert re.fullmatch(r"Gin Rummy \d+\.\d+\.\d+\n", capsys.readouterr().out)


def test_help_names_the_commands_that_a_host_needs(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["/somewhere/ginrummy", "--help"])
    console.main()
    listed = set(re.findall(r"^  (\w+)", capsys.readouterr().out, re.MULTILINE))
    ours = {name for name, app in get_commands().items() if app in {"games", "ginrummy"}}
    ours.remove("scheduled_backup")  # Only the server runs it.
    assert listed == ours | {"createsuperuser", "changepassword"}
