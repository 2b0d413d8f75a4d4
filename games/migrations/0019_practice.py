from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0018_entry_status"),
    ]

    operations = [
        migrations.AddField(
            model_name="gamesession",
            name="practice",
            field=models.BooleanField(
                db_default=False, default=False, help_text="One more try at a daily that is open."
            ),
        ),
    ]
