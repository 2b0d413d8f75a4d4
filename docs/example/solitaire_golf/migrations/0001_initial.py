import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import solitaire_golf.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="MinimumVersion",
            fields=[
                (
                    "platform",
                    models.CharField(
                        choices=[("android", "Android"), ("ios", "iOS"), ("web", "Web")],
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "version",
                    models.CharField(
                        help_text="Older apps are told to update.",
                        max_length=40,
                        validators=[solitaire_golf.models.check_version],
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RemoteSetting",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.SlugField(unique=True)),
                ("value", models.JSONField(help_text='JSON, such as true, 3 or "Text in quotes".')),
                (
                    "until",
                    models.DateTimeField(blank=True, help_text="In UTC. The setting is then removed.", null=True),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Achievement",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=40)),
                ("earned_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("player", "name"), name="golf_earned_once")],
            },
        ),
    ]
