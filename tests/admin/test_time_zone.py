from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from games.admin.overview import matches_per_day
from games.admin.time_zone import COOKIE
from games.models import Match
from tests.support.tables import dealt, seated

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("zone", "day", "shown", "exported"),
    [
        ("Europe/Riga", "2020-04-01", "April 1, 2020, 2:30 a.m.", "2020-04-01 02:30:00+03:00"),
        ("America/Lima", "2020-03-31", "March 31, 2020, 6:30 p.m.", "2020-03-31 18:30:00-05:00"),
        ("../nowhere", "2020-03-31", "March 31, 2020, 11:30 p.m.", "2020-03-31 23:30:00+00:00"),
    ],
)
def test_lists_filters_and_exports_follow_the_reader(viewer, zone, day, shown, exported):
    table = seated()
    Match.objects.update(created_at=datetime(2020, 3, 31, 23, 30, tzinfo=UTC))
    viewer.cookies[COOKIE] = zone
    assert shown in viewer.read("games/match/")
    assert viewer.listed(since=day, until=day) == {table.id}
    assert viewer.listed(since="0001-01-01", until="9999-12-31") == {table.id}
    assert exported.encode() in viewer.download("export_csv", [table.id])
    assert f"{day}-{table.id}.json".encode() in viewer.download("export_records", [table.id])


def test_a_day_on_the_front_page_is_the_readers():
    zone = ZoneInfo("Asia/Tokyo")
    day = timezone.localdate(timezone=zone) - timedelta(days=3)
    dealt(seated())
    Match.objects.update(created_at=datetime.combine(day, time(0, 30), zone))
    with timezone.override(zone):
        assert {one.date: one.matches for one in matches_per_day() if one.matches} == {day: 1}
