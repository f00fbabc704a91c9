"""The Docker image installs the lock file without asking what the site requires."""

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.site import CHECKOUT


def listed(file):
    lines = (CHECKOUT / file).read_text().splitlines()
    return [Requirement(line) for line in lines if line and not line.startswith("#")]


def test_the_lock_file_meets_every_requirement():
    locked = listed("requirements.lock")
    for wanted in listed("requirements.txt"):
        pins = [each for each in locked if each.name == canonicalize_name(wanted.name)]
        assert pins, wanted
        for pin in pins:
            [exactly] = pin.specifier
            assert exactly.version in wanted.specifier, wanted
