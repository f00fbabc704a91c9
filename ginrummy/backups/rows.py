"""One table's rows, between the database and JSON that means the same to either database."""

from collections.abc import Callable, Iterator
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import partial
from typing import Any
from uuid import UUID

import msgspec
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import CharField, Field, JSONField, Model, TextField
from django.db.models.functions import Cast

from ginrummy.backups.archive import ROWS_A_LINE, Heading

# What JSON has no type for. It travels as text.
SPELLED_OUT: dict[str, Any] = {
    "BinaryField": bytes,
    "DateField": date,
    "DateTimeField": datetime,
    "DecimalField": Decimal,
    "DurationField": timedelta,
    "TimeField": time,
    "UUIDField": UUID,
}


def stored_fields(model: type[Model]) -> "dict[str, Field[Any, Any]]":
    """By column."""
    fields = (field for field in model._meta.local_fields if field.concrete)
    return {str(field.column): field for field in fields if not field.generated}


def fetch(model: type[Model]) -> tuple[Heading, Iterator[tuple[Any, ...]]]:
    fields = stored_fields(model)
    # A JSON column stays text, or its own null could not be told from SQL's.
    values = (
        Cast(field.attname, TextField()) if isinstance(field, JSONField) else field.attname
        for field in fields.values()
    )
    rows = model._base_manager.order_by().values_list(*values).iterator(ROWS_A_LINE)
    return Heading(model._meta.label_lower, list(fields)), rows


class Inserter:
    """Bypasses the ORM, which is slower and would stamp `auto_now` fields with today."""

    def __init__(
        self, database: BaseDatabaseWrapper, model: type[Model], columns: list[str]
    ) -> None:
        self._database = database
        quote = database.ops.quote_name
        self._target = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
        self._marks = ", ".join(["%s"] * len(columns))
        self._adapters: dict[int, Callable[[Any], Any]] = {}
        types = []
        for index, column in enumerate(columns):
            field: Any = stored_fields(model)[column]
            while field.is_relation:
                field = field.target_field
            kind = SPELLED_OUT.get(field.get_internal_type())
            types.append((kind or str | int | float | bool) | None)
            if kind:
                self._adapters[index] = partial(field.get_db_prep_save, connection=database)
            elif database.vendor == "postgresql" and isinstance(field, CharField | TextField):
                self._adapters[index] = _without_nul
        self._decoder = msgspec.json.Decoder(list[tuple[*types]])  # type: ignore[valid-type]

    def insert(self, line: bytes) -> int:
        rows: list[list[Any]] = [list(row) for row in self._decoder.decode(line)]
        for index, adapt in self._adapters.items():
            for row in rows:
                if row[index] is not None:
                    row[index] = adapt(row[index])
        with self._database.cursor() as cursor, self._database.wrap_database_errors:
            if self._database.vendor == "postgresql":
                with cursor.copy(f"COPY {self._target} FROM STDIN") as copy:
                    for row in rows:
                        copy.write_row(row)
            else:
                cursor.executemany(f"INSERT INTO {self._target} VALUES ({self._marks})", rows)
        return len(rows)


def _without_nul(text: object) -> str:
    """SQLite stores this character, as in a failed sign-in's fields. PostgreSQL cannot."""
    return str(text).replace("\0", "\N{REPLACEMENT CHARACTER}")
