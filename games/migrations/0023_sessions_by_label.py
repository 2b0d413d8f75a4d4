from django.db import migrations, models

from accounts.online_indexes import add_index


class Migration(migrations.Migration):
    atomic = False

    dependencies = [
        ("games", "0022_labels"),
    ]

    operations = [
        *add_index(
            "gamesession",
            models.Index(
                fields=["user", "label", "created_at"], condition=~models.Q(label=""), name="sessions_by_label"
            ),
        ),
        *add_index(
            "gamesession",
            models.Index(
                fields=["user", "label", "finished_at"],
                condition=~models.Q(label="") & ~models.Q(finished_at=None),
                name="finished_sessions_by_label",
            ),
        ),
    ]
