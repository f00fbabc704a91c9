"""manage.py with known shuffles: `python seeded.py CHECKOUT serve`."""

import os
import random
import sys
from types import SimpleNamespace
from unittest.mock import patch

if __name__ == "__main__":
    sys.path[0] = sys.argv.pop(1)
    os.environ["DJANGO_SETTINGS_MODULE"] = "ginrummy.settings"

    import django

    from ginrummy.console import main

    django.setup()
    chance = random.Random(1)
    secrets = SimpleNamespace(
        token_hex=lambda size: chance.randbytes(size).hex(), randbelow=lambda _: 1
    )
    patch("games.services.tables.table.secrets", secrets).start()
    patch("games.services.playing.seating.secrets", secrets).start()
    main()
