from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_receipts"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="display_name",
            field=models.TextField(blank=True, db_default="", default="", help_text="What others see of a guest."),
        ),
        migrations.AddField(
            model_name="user",
            name="display_name_key",
            field=models.TextField(blank=True, db_default="", default="", editable=False),
        ),
        migrations.AddField(
            model_name="user",
            name="invitations",
            field=models.CharField(
                choices=[("anyone", "Anyone"), ("following", "Following"), ("nobody", "Nobody")],
                db_default="anyone",
                default="anyone",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="title",
            field=models.TextField(
                blank=True, db_default="", default="", help_text="Of their challenge, if it is about one."
            ),
        ),
    ]
