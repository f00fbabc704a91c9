import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_events"),
    ]

    operations = [
        migrations.AlterField(
            model_name="match",
            name="event",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="tables",
                to="games.event",
                verbose_name="event",
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("event__isnull", False)), fields=["event"], name="event_tables"
            ),
        ),
    ]
