from typing import Any

from django.db import migrations, models


def fill_in(apps: Any, _schema_editor: Any) -> None:
    entries, matches, seats, standings = (
        apps.get_model("games", name).objects for name in ("Entry", "Match", "Seat", "Standing")
    )
    for pk in list(standings.filter(mu__isnull=False).values_list("pk", flat=True)):
        met = entries.filter(standing=pk, mu__isnull=False).values("opponent").distinct()
        standings.filter(pk=pk).update(opponents=met[:3].count())
    talked = matches.filter(finished_at=None, chat_lines__gt=0).values_list("pk", "chat_lines")
    for pk, lines in list(talked):
        seats.filter(match=pk).update(chat_heard=lines)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0012_tournaments"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="rated_from",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="rating_capped",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="chat_heard",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="standing",
            name="opponents",
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("rated_from__isnull", False)),
                fields=["rated_from"],
                name="rated_lately",
            ),
        ),
        migrations.RunPython(fill_in, migrations.RunPython.noop),
    ]
