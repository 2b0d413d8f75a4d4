"""Has PostgreSQL itself follow the `on_delete` of packages' foreign keys.

Django does that in Python, and only for the models that it knows. A host without the package, whether it is not
yet there or has been removed, could otherwise neither delete a player who has a row in its tables nor merge a guest.
"""

from typing import Any

from django.apps import AppConfig
from django.db import connection, models

from config.packages.found import APPS

_ACTIONS: dict[Any, str] = {models.CASCADE: "CASCADE", models.SET_NULL: "SET NULL"}
_CONSTRAINTS = """
    SELECT conname, pg_get_constraintdef(c.oid) FROM pg_constraint c
    JOIN pg_attribute a ON a.attrelid = c.conrelid AND c.conkey = ARRAY[a.attnum]
    WHERE contype = 'f' AND confdeltype = 'a' AND condeferrable AND conrelid = to_regclass(%s) AND attname = %s
"""


def follow_deletions(sender: AppConfig, **_: Any) -> None:
    """After each `migrate`, since a migration that alters a key makes its constraint anew."""
    if any(app.label == sender.label for app in APPS):
        for model in sender.get_models(include_auto_created=True):
            for field in model._meta.local_fields:
                if isinstance(field, models.ForeignKey) and field.remote_field.on_delete in _ACTIONS:
                    _add_action(model._meta.db_table, str(field.column), _ACTIONS[field.remote_field.on_delete])


def _add_action(table: str, column: str, action: str) -> None:
    quote = connection.ops.quote_name
    with connection.cursor() as cursor:
        cursor.execute(_CONSTRAINTS, [quote(table), column])
        for name, definition in cursor.fetchall():
            changed = definition.replace(" DEFERRABLE", f" ON DELETE {action} DEFERRABLE", 1)
            # NOT VALID skips a scan under the lock. The rows have been checked already.
            cursor.execute(
                f"ALTER TABLE {quote(table)} DROP CONSTRAINT {quote(name)},"
                f" ADD CONSTRAINT {quote(name)} {changed.removesuffix(' NOT VALID')} NOT VALID"
            )
