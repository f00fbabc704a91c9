"""The tables as some set of migrations left them, which may differ from today's models.

A backup may stand at any migration ever released, so none may be edited, squashed or removed.
"""

from collections.abc import Collection

from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from ginrummy.backups.archive import Migration


def unknown(migrations: Collection[Migration]) -> str:
    """The name of one that this release does not have, or ""."""
    return ".".join(min(set(migrations) - set(MigrationLoader(None).graph.nodes), default=()))


def models_at(migrations: Collection[Migration]) -> dict[str, type[Model]]:
    """Every model that has a table, by label, with those behind many-to-many fields."""
    state = MigrationLoader(None).project_state(list(migrations))
    return {
        model._meta.label_lower: model
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }
