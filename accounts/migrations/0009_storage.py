import django.contrib.postgres.fields
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_name_tails"),
    ]

    operations = [
        migrations.CreateModel(
            name="Storage",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "deleted_version",
                    models.BigIntegerField(default=0, help_text="The highest of a deleted key. A new one is above it."),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StorageItem",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.TextField(db_collation="C")),
                ("value", models.TextField()),
                (
                    "conflicts",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), default=list, help_text="Guests' values, oldest first."
                    ),
                ),
                ("size", models.IntegerField(help_text="Bytes in the value and the conflicts.")),
                ("version", models.BigIntegerField()),
                ("last_write", models.TextField(blank=True, help_text="A digest of it, to know its retry.")),
                (
                    "user",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="storage_items",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("user", "key"), name="storage_key_once")],
            },
        ),
    ]
