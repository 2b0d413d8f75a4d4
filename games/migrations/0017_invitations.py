"""This and the next two each alter one table, so that none holds a lock on one while it waits for another."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

STATUSES = [("invited", "Invited"), ("playing", "Playing"), ("finished", "Finished"), ("declined", "Declined")]


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0016_spare_deals"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Invitation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("status", models.CharField(choices=STATUSES, default="invited", max_length=10)),
                (
                    "delivered",
                    models.BooleanField(
                        help_text="If not, the player's settings or a block stopped it. Only they know."
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("closes_at", models.DateTimeField(help_text="The contest's, copied as in an entry.")),
                (
                    "contest",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="games.contest",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="contest_invitations",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("user", "contest"), name="one_invitation_a_contest")],
                "indexes": [
                    models.Index(
                        condition=models.Q(("delivered", True), ("status", "invited")),
                        fields=["user", "closes_at"],
                        name="invitations_waiting",
                    )
                ],
            },
        ),
        migrations.AlterField(model_name="contest", name="title", field=models.CharField(blank=True, max_length=80)),
        migrations.AddField(
            model_name="contest",
            name="by_invitation",
            field=models.BooleanField(db_default=False, default=False, help_text="Only those invited can enter."),
        ),
        migrations.AddField(
            model_name="contest",
            name="rematch_of",
            field=models.UUIDField(blank=True, help_text="The challenge before. It may have been removed.", null=True),
        ),
        migrations.AddField(
            model_name="contest",
            name="title_from",
            field=models.ForeignKey(
                blank=True,
                db_constraint=False,
                db_index=False,
                help_text="Who wrote the title, if a rematch took it over from another player.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="lent_titles",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="contest",
            name="planned_close",
            field=models.DateTimeField(blank=True, help_text="Set if it closed sooner than that.", null=True),
        ),
        migrations.AddField(
            model_name="contest",
            name="unsettled",
            field=models.BooleanField(
                db_default=False, default=False, help_text="It may be over, or copies of its close may be out of date."
            ),
        ),
        # In two steps, which leaves it false for the rows that are there without rewriting them.
        migrations.AddField(model_name="contest", name="awaits_close", field=models.BooleanField(db_default=False)),
        migrations.AlterField(
            model_name="contest",
            name="awaits_close",
            field=models.BooleanField(db_default=True, default=True, help_text="The feed has not told of its close."),
        ),
    ]
