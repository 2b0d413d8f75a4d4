from typing import Any

from django.contrib.postgres.indexes import GinIndex
from django.db import migrations, models

from accounts import name_tails
from accounts.online_indexes import add_index


def define(apps: Any, schema_editor: Any) -> None:
    schema_editor.execute(name_tails.definition(), params=None)


def drop(apps: Any, schema_editor: Any) -> None:
    schema_editor.execute(f"DROP FUNCTION {name_tails.FUNCTION}")


class Migration(migrations.Migration):
    atomic = False

    dependencies = [
        ("accounts", "0007_guests_by_word"),
    ]

    operations = [
        migrations.RunPython(define, drop),
        *add_index(
            "user", GinIndex(name_tails.tails("username"), condition=models.Q(is_guest=False), name="users_by_tail")
        ),
        *add_index(
            "user",
            GinIndex(name_tails.tails("display_name"), condition=~models.Q(display_name_key=""), name="guests_by_tail"),
        ),
        *add_index("formername", GinIndex(name_tails.tails("name"), name="former_names_by_tail")),
    ]
