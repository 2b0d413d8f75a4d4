"""Indexes that only the admin panel's lists and checks use. None covers a column that a move changes."""

from django.db import migrations

INDEXES = {
    "admin_sessions_by_number": "games_gamesession (number, created_at)",
    "admin_results_voided": "games_result (finished_at) WHERE voided",
    "admin_users_banned": "accounts_user (id) WHERE NOT is_active",
    "admin_users_staff": "accounts_user (id) WHERE is_staff",
}


class Migration(migrations.Migration):
    dependencies = [("games", "0003_operator_log")]

    operations = [
        migrations.RunSQL(f"CREATE INDEX {name} ON {definition}", f"DROP INDEX {name}")
        for name, definition in INDEXES.items()
    ]
