"""Fills a new database with finished matches: python -m benchmarks.generate 100000"""

import argparse
import os

from django.core.management import call_command

from games.accounts.models import User

from .matches import generate


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("total", type=int, help="how many matches")
    total = parser.parse_args().total
    if not (os.environ.get("GINRUMMY_DATA_DIR") or os.environ.get("DATABASE_URL")):
        parser.error("set GINRUMMY_DATA_DIR to a new folder, or DATABASE_URL to a new database")
    call_command("migrate", verbosity=0)
    if User.objects.exists():
        parser.error("this database has users: made-up matches do not belong in a real site")
    print(f"Made {total:,} matches. The heavy player is {generate(total)}.")


if __name__ == "__main__":
    main()
