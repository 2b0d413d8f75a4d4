from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0021_event_series"),
    ]

    operations = [
        migrations.AddField(
            model_name="gamesession",
            name="label",
            field=models.TextField(blank=True, db_default="", default="", help_text="The client's own text."),
        ),
    ]
