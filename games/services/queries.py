"""What the ORM does too slowly for a query that runs every second."""

import json
from collections.abc import Collection
from typing import Any

from django.db import connection
from django.db.models.expressions import RawSQL


def among(values: Collection[int] | Collection[str]) -> Any:
    """For `field__in=`, as one parameter. The ORM takes 10 ms over a list of 500."""
    if not values:
        return []
    if connection.vendor == "sqlite":
        return RawSQL("SELECT value FROM json_each(%s)", [json.dumps(list(values))])
    kind = "text" if isinstance(next(iter(values)), str) else "bigint"
    return RawSQL(f"SELECT unnest(%s::{kind}[])", [list(values)])
