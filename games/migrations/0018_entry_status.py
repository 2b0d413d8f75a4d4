from django.db import migrations, models

STATUSES = [("invited", "Invited"), ("playing", "Playing"), ("finished", "Finished"), ("declined", "Declined")]


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0017_invitations"),
    ]

    operations = [
        migrations.AddField(
            model_name="contestentry",
            name="status",
            field=models.CharField(choices=STATUSES, db_default="playing", default="playing", max_length=10),
        ),
        # In two steps, which leaves it false for the rows that are there without rewriting them.
        migrations.AddField(model_name="contestentry", name="unopened", field=models.BooleanField(db_default=False)),
        migrations.AlterField(
            model_name="contestentry",
            name="unopened",
            field=models.BooleanField(db_default=True, default=True, help_text="The player has not seen how it ended."),
        ),
    ]
