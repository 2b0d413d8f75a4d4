"""How long a ranked win holds its game's leaderboard lock, which caps the wins a second on any number of hosts.

    python -m tests.benchmarks.ranked_wins [--rows 200000] [--players 100]

Every board that a win touches is filled first. Each player wins the TriPeaks daily, and then a pool deal.
"""

import argparse
import os
import statistics
import time

import django

from tests.benchmarks.made_up import ADD_USERS
from tests.e2e.harness import Stack
from tests.e2e.remote import query
from tests.players import TRIPEAKS

# Each new row copies a real one's score, so the wins that follow land among them, in full buckets.
FILL_BOARDS = f"""
    WITH others AS ({ADD_USERS})
    INSERT INTO games_standing (board, user_id, key, score)
    SELECT board, others.id, substr(key, 1, length(key) - 8) || int8send(others.id), score
    FROM others, games_standing ORDER BY random()
"""


def seconds_locked(user, deal):
    """From the first write to the standings, whose trigger takes the lock, to the end of the winning move."""
    from django.db import connection

    from games import analysis
    from games.registry import GAMES
    from games.services import play, starting

    def note_writes(execute, sql, *rest):
        if "games_standing" in sql and not sql.startswith("SELECT"):
            writes.append(time.perf_counter())
        return execute(sql, *rest)

    writes = []
    session, _ = starting.start(user, starting.NewGame(TRIPEAKS, deal))
    line = analysis.solve_deal(GAMES[TRIPEAKS], session.number).moves
    with connection.execute_wrapper(note_writes):
        play.make_moves(user, session.id, 0, line)
    return time.perf_counter() - writes[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rows", type=int, default=200_000, help="on each board")
    parser.add_argument("--players", type=int, default=100)
    options = parser.parse_args()
    with Stack() as stack:
        os.environ.update(DJANGO_SETTINGS_MODULE="config.settings", SOLITAIRE_HOME=str(stack.home.path))
        django.setup()
        from accounts.models import User

        seconds_locked(User.objects.create_user("first"), "daily")
        query(stack, FILL_BOARDS, options.rows)
        query(stack, "VACUUM ANALYZE")
        query(stack, "CHECKPOINT")
        users = list(User.objects.exclude(username="first").order_by("?")[: options.players])
        for deal in ("daily", "winnable"):
            mean = statistics.mean(seconds_locked(user, deal) for user in users)
            print(f"{deal:9} {1000 * mean:.1f} ms under the lock: at most {1 / mean:.0f} wins a second in a game")


if __name__ == "__main__":
    main()
