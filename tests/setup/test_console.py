import sys

import pytest

from ginrummy import console


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ([], ["serve"]),
        (["--lan", "--port", "9000"], ["serve", "--lan", "--port", "9000"]),
        (["--help"], ["--help"]),
        (["migrate", "--check"], ["migrate", "--check"]),
    ],
)
def test_with_no_command_the_command_is_serve(monkeypatch, typed, meant):
    handed_to_django = []
    monkeypatch.setattr(sys, "argv", ["ginrummy", *typed])
    monkeypatch.setattr(console, "execute_from_command_line", handed_to_django.append)
    console.main()
    assert handed_to_django == [["ginrummy", *meant]]
