"""The shell scripts, in a stand-in checkout that has nothing to download."""

import os
import platform
import shutil
import subprocess
import sys

import pytest

from scripts import prepare
from tests.support.site import CHECKOUT


@pytest.fixture
def checkout(tmp_path):
    root = tmp_path / "my checkout"
    shutil.copytree(CHECKOUT / "scripts", root / "scripts")
    (root / "tests" / "support").mkdir(parents=True)
    shutil.copy(CHECKOUT / "tests" / "support" / "programs.py", root / "tests" / "support")
    (root / "requirements.txt").write_text("pip\n")
    (root / "manage.py").write_text("import sys; print(sys.prefix, sys.argv[1:])")
    return root


def run(script, *args, **env):
    return subprocess.run(
        [script, *args],
        cwd=script.parents[2],
        env=os.environ | env,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )


def bare_path(folder, *programs):
    """A PATH with the shell's basics and the given programs only."""
    folder.mkdir()
    for program in (shutil.which("sh"), shutil.which("dirname"), *programs):
        (folder / os.path.basename(program)).symlink_to(program)
    return str(folder)


@pytest.mark.slow
def test_serve_makes_a_venv_and_installs_again_only_when_the_list_changes(checkout):
    serve = checkout / "scripts" / "serve"
    first = run(serve, "--port", "9000")
    assert first.stdout == f"{checkout / '.venv'} ['serve', '--port', '9000']\n"
    assert "Installing requirements.txt" in first.stderr
    assert run(serve).stderr == ""

    (checkout / "requirements.txt").write_text("not a requirement\n")
    for _ in range(2):  # A failed install is not remembered as done.
        failed = run(serve)
        assert (failed.returncode, failed.stdout) == (1, "")
        assert "Could not install requirements.txt" in failed.stderr


def test_without_python_the_script_says_what_it_needs(checkout, tmp_path):
    ended = run(checkout / "scripts" / "serve", PATH=bare_path(tmp_path / "bin"))
    assert ended.returncode == 1
    assert "needs Python 3.11" in ended.stderr


@pytest.fixture
def bare_machine(tmp_path):
    """A PATH with no program of the tests, and an apt-get that fails."""
    path = bare_path(tmp_path / "bin")
    (tmp_path / "bin" / "python3").symlink_to(sys.executable)
    (tmp_path / "bin" / "apt-get").write_text("#!/bin/sh\nexit 100\n")
    (tmp_path / "bin" / "apt-get").chmod(0o755)
    return path


@pytest.mark.skipif(not prepare.is_debian(), reason="the script installs programs only on Debian")
@pytest.mark.parametrize("whole", [False, True])
def test_when_a_program_cannot_be_installed_tests_stop_with_the_line_to_type(
    checkout, bare_machine, whole
):
    ended = run(checkout / "scripts" / "test", "--all" if whole else "-q", PATH=bare_machine)
    assert ended.returncode == 1
    assert "lacks Redis" in ended.stderr
    assert "apt-get install -y redis-server" in ended.stderr
    for package in "caddy", "git", "firefox-esr", "xvfb":
        assert (f" {package}" in ended.stderr) == whole


def test_on_another_system_the_script_names_what_to_install(monkeypatch):
    monkeypatch.setattr(platform, "freedesktop_os_release", lambda: {"ID": "fedora"})
    with pytest.raises(SystemExit, match=r"lacks Redis, Caddy\. .* only on Debian"):
        prepare.install_programs(["Redis", "Caddy"])
