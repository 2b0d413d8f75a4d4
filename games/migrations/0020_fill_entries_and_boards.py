"""Fills the new columns a few rows at a time, and builds their indexes, while play goes on. It is safe to repeat."""

from typing import Any

from django.db import migrations, models
from django.utils import timezone

from accounts.online_indexes import add_index

ROWS_AT_ONCE = 2000

# Of several attempts at a round, which only a merge leaves, the first in this order is the player's.
FILL_ENTRIES = """
    UPDATE games_contestentry entry
    SET unopened = entry.closes_at > %(now)s, status = CASE WHEN contest.deals = (
        SELECT count(finished_at) FROM (
            SELECT DISTINCT ON (round) finished_at FROM games_gamesession
            WHERE contest_id = entry.contest_id AND user_id = entry.user_id
            ORDER BY round, set_aside, ranked DESC, created_at
        ) attempts
    ) THEN 'finished' ELSE 'playing' END
    FROM games_contest contest
    WHERE contest.id = entry.contest_id AND entry.id >= %(first)s AND entry.id < %(end)s
"""
# The worker's repair recounts every player, which puts earlier wins on the weekly and monthly score boards.
RECOUNT_EVERYONE = """
    INSERT INTO games_repair (user_id, merges, created_at, tried_at)
    SELECT NULL, '[]', now(), now()
    WHERE EXISTS (SELECT FROM games_result) AND NOT EXISTS (SELECT FROM games_repair WHERE user_id IS NULL)
"""


def fill(apps: Any, schema_editor: Any) -> None:
    now = timezone.now()
    apps.get_model("games", "Contest").objects.filter(closes_at__gt=now).update(awaits_close=True)
    last = apps.get_model("games", "ContestEntry").objects.aggregate(last=models.Max("pk"))["last"] or 0
    for first in range(1, last + 1, ROWS_AT_ONCE):
        with schema_editor.connection.cursor() as cursor:
            cursor.execute(FILL_ENTRIES, {"now": now, "first": first, "end": first + ROWS_AT_ONCE})


def index(model_name: str, name: str, fields: list[str], **condition: object) -> list[Any]:
    return add_index(model_name, models.Index(fields=fields, name=name, condition=models.Q(**condition) or None))


class Migration(migrations.Migration):
    atomic = False

    dependencies = [
        ("games", "0019_practice"),
    ]

    operations = [
        migrations.RunPython(fill, migrations.RunPython.noop),
        *index("contest", "rematches", ["rematch_of"], rematch_of__isnull=False),
        *index("contest", "lent_titles", ["title_from"], title_from__isnull=False),
        *index("contest", "contests_to_close", ["closes_at"], awaits_close=True),
        *index("contest", "contests_to_settle", ["closes_at"], unsettled=True),
        *index("contestentry", "entries_in_play", ["user", "closes_at"], status="playing"),
        *index("contestentry", "entries_unopened", ["user", "closes_at"], unopened=True),
        *index("contestentry", "entries_by_age", ["contest", "joined_at"]),
        migrations.RunSQL(RECOUNT_EVERYONE, migrations.RunSQL.noop),
    ]
