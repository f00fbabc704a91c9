from typing import Any

from django.db import migrations, models

from games.accounts.look_alikes import looks_key


def fill_in(apps: Any, _schema_editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects
    for pk, name in list(users.filter(is_guest=False).values_list("pk", "username")):
        users.filter(pk=pk).update(looks_key=looks_key(name))


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_own_cookies_and_repeats"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="looks_key",
            field=models.TextField(db_default="", db_index=True, editable=False),
        ),
        migrations.RunPython(fill_in, migrations.RunPython.noop),
    ]
