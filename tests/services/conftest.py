from datetime import timedelta

import pytest
from django.utils import timezone

from games.services.playing import deadlines
from games.services.tables import downtime, loading


@pytest.fixture
def wait(monkeypatch):
    """Time stands still but for this, which moves it on and fires whatever fell due."""
    now = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[0])
    monkeypatch.setattr(downtime, "shared_now", timezone.now)

    def wait(table=None, fire=True, **span):
        now[0] += timedelta(**span)
        for table_id in deadlines.due_tables() if fire else ():
            deadlines.fire(table_id)
        if table:
            loading.forget(table.id)
            return loading.load_table(table.id)
        return None

    return wait
