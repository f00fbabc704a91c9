from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0011_club"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="all_at_once",
            field=models.BooleanField(db_default=False, default=False, verbose_name="league"),
        ),
        migrations.AddField(
            model_name="event",
            name="claims",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="event",
            name="corrections",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="event",
            name="open",
            field=models.BooleanField(
                db_default=False, default=False, verbose_name="open to anyone"
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="paused",
            field=models.BooleanField(db_default=False, default=False, verbose_name="paused"),
        ),
        migrations.AddField(
            model_name="event",
            name="rated",
            field=models.BooleanField(db_default=False, default=False, verbose_name="rated"),
        ),
        migrations.AddField(
            model_name="event",
            name="resume_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="rounds_asked",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="seeds",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="event",
            name="total_rounds",
            field=models.PositiveSmallIntegerField(db_default=0, default=0, verbose_name="rounds"),
        ),
        migrations.AddField(
            model_name="event",
            name="turn_days",
            field=models.PositiveSmallIntegerField(
                blank=True, null=True, verbose_name="days a turn"
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="wait_seconds",
            field=models.PositiveIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="claims",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="match",
            name="is_one_hand",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="match",
            name="turn_days",
            field=models.PositiveSmallIntegerField(
                blank=True, null=True, verbose_name="days a turn"
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="claim_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="is_away",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="timeouts_total",
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
        migrations.AlterField(
            model_name="entrant",
            name="left",
            field=models.CharField(
                blank=True,
                choices=[
                    ("withdrawal", "Withdrew"),
                    ("resign", "Resigned"),
                    ("forfeit", "Forfeited on time"),
                    ("no_show", "Did not come to the table"),
                    ("removed", "Removed by the organiser"),
                ],
                max_length=16,
                verbose_name="left",
            ),
        ),
        migrations.AlterField(
            model_name="event",
            name="ended_by",
            field=models.CharField(
                blank=True,
                choices=[
                    ("score", "Target reached"),
                    ("withdrawal", "A player left"),
                    ("resign", "Resigned"),
                    ("forfeit", "Forfeited on time"),
                    ("abandoned", "Abandoned"),
                    ("admin", "Ended by staff"),
                    ("rounds", "All rounds played"),
                    ("no_pairing", "Too few were left to pair"),
                    ("organiser", "Ended by the organiser"),
                ],
                max_length=16,
                verbose_name="way of ending",
            ),
        ),
        migrations.AlterField(
            model_name="event",
            name="format",
            field=models.CharField(
                choices=[
                    ("three", "Three players"),
                    ("partners", "Partners"),
                    ("swiss", "Swiss"),
                    ("round_robin", "Round robin"),
                    ("knockout", "Knockout"),
                ],
                max_length=16,
                verbose_name="format",
            ),
        ),
    ]
