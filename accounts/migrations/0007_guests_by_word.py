from django.contrib.postgres.indexes import GinIndex
from django.db import migrations, models

from accounts import name_search
from accounts.online_indexes import add_index


class Migration(migrations.Migration):
    atomic = False

    dependencies = [
        ("accounts", "0006_display_names_and_invitations"),
    ]

    operations = add_index(
        "user",
        GinIndex(
            name_search.words("display_name_key"), condition=~models.Q(display_name_key=""), name="guests_by_word"
        ),
    )
