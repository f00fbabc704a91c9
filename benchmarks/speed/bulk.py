"""Many tables at once, made inside `manage.py shell`. Through the API 1,000 take two minutes."""

import json

from django.db import transaction

from games.accounts.services import create_guest, issue_token
from games.engine import Rules
from games.services.playing import seating
from games.services.tables.options import TableOptions


@transaction.atomic
def lay(count: int, target: int) -> None:
    """Prints each table's id and its players' tokens."""
    for _ in range(count):
        host, friend = create_guest("North"), create_guest("South")
        table = seating.create_table(host, TableOptions(rules=Rules(target=target)))
        seating.join_table(table.id, friend, table.invite)
        print(json.dumps([table.id, [issue_token(host), issue_token(friend)]]))
