"""SQLite finds a damaged page only when a query reads it, so every query's error is looked at."""

from functools import cached_property
from typing import Any

from django.db.backends.sqlite3 import base
from django.db.utils import DatabaseErrorWrapper

from ginrummy.database_errors import damage_found, is_damage


class DamageReporter(DatabaseErrorWrapper):
    def __exit__(self, kind: Any, error: Any, traceback: Any) -> None:
        if error is not None and is_damage(error):
            damage_found.send(DatabaseWrapper)
        super().__exit__(kind, error, traceback)


class DatabaseWrapper(base.DatabaseWrapper):
    @cached_property
    def wrap_database_errors(self) -> DatabaseErrorWrapper:
        return DamageReporter(self)
