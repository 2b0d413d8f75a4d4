import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_count_standings"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="DayTotal",
            fields=[
                ("date", models.DateField(primary_key=True, serialize=False)),
                ("players", models.IntegerField(help_text="Accounts that started a game.")),
                ("games", models.IntegerField()),
                ("wins", models.IntegerField()),
                ("counted_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="FlaggedResult",
            fields=[],
            options={
                "proxy": True,
                "default_permissions": ["view"],
                "indexes": [],
                "constraints": [],
            },
            bases=("games.result",),
        ),
        migrations.CreateModel(
            name="OperatorAction",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="when")),
                ("operator_name", models.TextField(verbose_name="who")),
                (
                    "action",
                    models.CharField(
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
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "subject",
                    models.TextField(
                        blank=True, db_index=True, help_text="The row acted on, as `subject_of` names it."
                    ),
                ),
                ("summary", models.TextField(verbose_name="what")),
                ("reason", models.CharField(max_length=500, verbose_name="why")),
                (
                    "operator",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "log entry",
                "verbose_name_plural": "log entries",
                "permissions": [("operate", "Can run the operators' actions")],
                "default_permissions": ["view"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("reason", ""), _negated=True), name="action_has_a_reason"
                    )
                ],
            },
        ),
    ]
