"""Races that are lost on purpose, so that a test need not hope for them."""

from contextlib import contextmanager

from django.db import connection


@contextmanager
def just_before(model, happen):
    """Call `happen` once, as the first query of the model's table is about to run."""
    pending = [happen]

    def watch(execute, sql, *rest):
        if pending and model._meta.db_table in sql:
            pending.pop()()
        return execute(sql, *rest)

    with connection.execute_wrapper(watch):
        yield
    assert not pending, f"Nothing queried {model.__name__}."
