import pytest

from benchmarks import generate
from games.models import Entry, Match
from games.services.history.archive import with_seats
from games.services.history.verifying import faults


@pytest.mark.django_db(transaction=True)
def test_generated_matches_are_real_ones(monkeypatch):
    monkeypatch.setattr("benchmarks.generate.matches.POOL", 3)
    monkeypatch.setattr("benchmarks.generate.matches.BATCH", 8)
    generate.generate(20)
    assert [fault for _, fault in faults(list(with_seats(Match.objects.all())))] == [""] * 20
    assert Entry.objects.count() == 40
