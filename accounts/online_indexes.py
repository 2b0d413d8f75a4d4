"""For migrations that are not atomic: building an index while its table takes writes."""

from django.contrib.postgres.operations import AddIndexConcurrently
from django.db import migrations, models
from django.db.migrations.operations.base import Operation


def add_index(model_name: str, index: models.Index) -> list[Operation]:
    """A run that was interrupted leaves its index behind, so that is dropped first."""
    return [
        migrations.RunSQL(f'DROP INDEX CONCURRENTLY IF EXISTS "{index.name}"', migrations.RunSQL.noop),
        AddIndexConcurrently(model_name, index),
    ]
