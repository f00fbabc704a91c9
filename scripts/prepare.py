"""Installs what a script needs and does not have yet. It may use the standard library only."""

import fcntl
import os
import platform
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"

APT_INSTALL = "apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y"
DEBIAN_PACKAGES = {
    "Redis": "redis-server",
    "Chromium": "chromium chromium-headless-shell",  # The shell halves the browser tests' time.
    "DejaVu": "fonts-dejavu-core",
    "PostgreSQL": "postgresql",
    "PgBouncer": "pgbouncer",
    "Caddy": "caddy",
    "Git": "git",
    "Firefox": "firefox-esr",
    "WebKitGTK": "webkit2gtk-driver",
    "WebKitWebDriver": "webkit2gtk-driver",
    "Xvfb": "xvfb",
    "Node.js": "nodejs npm",
}


def main(purpose: str) -> None:
    with Path(__file__).open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # Two servers started together share one .venv.
        if purpose.startswith("test"):
            install_test_programs(purpose)
        make_venv()
        install_requirements("requirements.txt")
        if purpose != "serve":
            install_requirements(".ci/requirements.txt")
        if purpose == "lint":
            install_programs([] if shutil.which("npm") else ["Node.js"])
            install_node_packages()


def install_test_programs(purpose: str) -> None:
    sys.path.insert(0, str(ROOT))
    from tests.support.programs import CONDA_FOLDER, ENGINE_FINDERS, FINDERS, QUICK_FINDERS

    def missing(names: Iterable[str]) -> list[str]:
        return [name for name in names if not (FINDERS | ENGINE_FINDERS)[name]()]

    if purpose != "test-all":
        database = ["PostgreSQL"] if purpose == "test-postgresql" else []
        install_programs(missing([*QUICK_FINDERS, *database]))
        return
    engines = missing(ENGINE_FINDERS)
    packaged = [name for name in engines if name in DEBIAN_PACKAGES] if is_debian() else []
    install_programs(missing(FINDERS) + packaged)
    if "geckodriver" in engines and shutil.which("micromamba"):
        create = ["micromamba", "create", "-qy", "-p", str(CONDA_FOLDER), "-c", "conda-forge"]
        subprocess.run([*create, "geckodriver"], stdout=sys.stderr)
    if lacking := missing(ENGINE_FINDERS):
        print(
            f"This machine lacks {', '.join(lacking)}, so not all of tests/browser_engines can run."
            " Put them on the PATH. With micromamba there, this script fetches geckodriver itself.",
            file=sys.stderr,
        )


def is_debian() -> bool:
    return sys.platform == "linux" and platform.freedesktop_os_release()["ID"] == "debian"


def install_programs(missing: list[str]) -> None:
    if not missing:
        return
    lack = f"This machine lacks {', '.join(missing)}."
    if not is_debian():
        sys.exit(
            f"{lack} This script installs programs only on Debian."
            " Use your system's package manager, then run the script again."
        )
    line = " ".join([APT_INSTALL, *dict.fromkeys(DEBIAN_PACKAGES[name] for name in missing)])
    as_user = os.geteuid() != 0
    if as_user:
        line = f"sudo sh -c {shlex.quote(line)}"
    if sys.stdin.isatty():
        agreed = input(f"{lack} Run this?\n  {line}\n[y/N] ").strip().lower() in {"y", "yes"}
    else:
        agreed = not as_user or succeeds("sh", "-c", "sudo -n true")
    if not agreed or subprocess.run(["/bin/sh", "-c", line], stdout=sys.stderr).returncode:
        sys.exit(f"{lack} Type this, then run the script again:\n  {line}")


def make_venv() -> None:
    if (VENV / "bin" / "pip").exists() and PYTHON.exists():
        return
    print("Making .venv", file=sys.stderr)
    afresh = [] if PYTHON.exists() else ["--clear"]  # Its Python may have been uninstalled.
    if not succeeds(os.path.realpath(sys.executable), "-m", "venv", *afresh, str(VENV)):
        sys.exit(
            f"Python could not make {VENV}. Check that you may write there."
            " On Debian or Ubuntu, first type: sudo apt-get install python3-venv"
        )


def install_requirements(name: str) -> None:
    stamp = VENV / f"installed-{name.replace('/', '-')}"
    command = [str(PYTHON), "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    # An older wheel is better than a build from source, which numba would need on an Intel Mac.
    install_if_changed(ROOT / name, stamp, [*command, "--prefer-binary", "-r", str(ROOT / name)])


def install_node_packages() -> None:
    folder = ROOT / ".ci"
    command = ["npm", "ci", "--prefix", str(folder), "--no-audit", "--no-fund", "--loglevel=error"]
    install_if_changed(folder / "package-lock.json", folder / "node_modules" / ".stamp", command)


def install_if_changed(listing: Path, stamp: Path, command: list[str]) -> None:
    wanted = listing.read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    name = listing.relative_to(ROOT)
    print(f"Installing {name}, which can take a minute or two", file=sys.stderr)
    if subprocess.run(command, stdout=sys.stderr).returncode:
        sys.exit(f"Could not install {name}. The reason is above.")
    stamp.write_bytes(wanted)


def succeeds(*command: str) -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0


if __name__ == "__main__":
    try:
        main(sys.argv[1])
    except (KeyboardInterrupt, EOFError):
        sys.exit(130)
