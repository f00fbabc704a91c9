import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.accounts.models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_arrivals"),
    ]

    operations = [
        migrations.CreateModel(
            name="CodeAttempts",
            fields=[
                ("network", models.CharField(max_length=39, primary_key=True, serialize=False)),
                ("count", models.PositiveIntegerField(default=0)),
                ("until", models.DateTimeField(db_index=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Site",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(default=games.accounts.models.new_site_key, max_length=16),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Submission",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("answer", models.TextField(blank=True)),
                ("until", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="DeviceCode",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("serial", models.PositiveIntegerField()),
                ("until", models.DateTimeField(db_index=True)),
                (
                    "guest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="device_codes",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
