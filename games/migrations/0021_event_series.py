import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0020_fill_entries_and_boards"),
    ]

    operations = [
        migrations.AlterField(
            model_name="operatoraction",
            name="action",
            field=models.CharField(
                choices=[
                    ("refill_pool", "Refill pool"),
                    ("replace_daily", "Replace daily"),
                    ("void", "Void"),
                    ("restore", "Restore"),
                    ("clear_flag", "Looks fine"),
                    ("ban", "Ban"),
                    ("unban", "Unban"),
                    ("rename", "Rename"),
                    ("set_access", "Set access"),
                    ("send_reset_link", "Send reset link"),
                    ("sign_out", "Sign out everywhere"),
                    ("void_all", "Void all results"),
                    ("export", "Export data"),
                    ("delete_account", "Delete account"),
                    ("close_reports", "Dismiss reports"),
                    ("deny_word", "Add word"),
                    ("allow_word", "Remove word"),
                    ("create_key", "Make key"),
                    ("revoke_key", "Revoke key"),
                    ("schedule_event", "Schedule event"),
                    ("cancel_event", "Cancel event"),
                    ("edit_event", "Edit event"),
                    ("close_event", "Close now"),
                    ("repeat_event", "Repeat"),
                    ("change_series", "Change repeats"),
                    ("stop_series", "Stop repeating"),
                    ("resume_series", "Resume repeating"),
                    ("remove_title", "Remove title"),
                    ("remove_display_name", "Remove display name"),
                ],
                max_length=20,
            ),
        ),
        migrations.CreateModel(
            name="EventSeries",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=80)),
                ("game", models.CharField(max_length=40)),
                ("deals", models.SmallIntegerField()),
                ("face_up", models.BooleanField()),
                (
                    "difficulty",
                    models.CharField(
                        blank=True, choices=[("easy", "easy"), ("medium", "medium"), ("hard", "hard")], max_length=10
                    ),
                ),
                (
                    "every",
                    models.CharField(
                        choices=[("day", "Daily"), ("week", "Weekly"), ("month", "Monthly")], max_length=10
                    ),
                ),
                ("opens_at", models.DateTimeField()),
                ("closes_at", models.DateTimeField()),
                (
                    "day_of_month",
                    models.SmallIntegerField(help_text="Of a monthly opening. A shorter month has it on its last day."),
                ),
                (
                    "made_until",
                    models.DateTimeField(
                        help_text="When the latest repeat was planned to open. The next is made then."
                    ),
                ),
                ("stopped", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "verbose_name": "repeating event",
                "verbose_name_plural": "repeating events",
                "default_permissions": ["view"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("closes_at__gt", models.F("opens_at"))), name="series_opens_first"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Repeat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("opens_at", models.DateTimeField(help_text="As planned. The event's own may have been edited.")),
                (
                    "event",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="repeat",
                        to="games.contest",
                    ),
                ),
                (
                    "series",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="repeats",
                        to="games.eventseries",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [models.UniqueConstraint(fields=("series", "opens_at"), name="repeat_once")],
            },
        ),
    ]
