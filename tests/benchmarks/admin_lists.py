"""Times every list, filter and search of the admin panel, and its dashboard, in a throwaway database.

python -m tests.benchmarks.admin_lists [--rows 1000000]

Times are the CPU time of this process and of its PostgreSQL backend, so other load matters little. It needs Linux.
"""

import argparse
import os
import statistics
import time
from pathlib import Path

import django

from config.stack.folders import claim
from config.stack.postgres import running_postgres
from tests.services import HOME

REPEATS = 3

# Row n is older than row n + 1, and all span 30 days. What a filter looks for is rare, or absent, or old:
# those are the cases in which a scan from the newest row would be long.
SEED = """
INSERT INTO accounts_user (id, password, is_superuser, username, username_key, username_skeleton, email, email_key,
    is_guest, is_active, is_staff, created_at, autoplay, auto_complete, winnable, face_up)
SELECT n, '!', false, name, name, name, email, email, n > {rows} / 5, n > 3, false, {moment}, true, true, false, false
FROM generate_series(1, {rows}) n, LATERAL (SELECT
    CASE WHEN n > {rows} / 5 THEN 'guest-' || left(md5(n::text), 14) ELSE 'player' || n || ' smith' END AS name,
    CASE WHEN n > {rows} / 5 THEN '' ELSE 'player' || n || '@example.com' END AS email) made;
UPDATE accounts_user SET display_name = 'BigFan' || id, display_name_key = 'bigfan' || id
WHERE is_guest AND mod(id, 10) = 0;
SELECT setval('accounts_user_id_seq', {rows});

INSERT INTO accounts_formername (user_id, name, name_key, forced, created_at)
SELECT n, 'former ' || n, 'former ' || n, false, {moment} FROM generate_series(1, {rows} / 10) n;

INSERT INTO accounts_report (reporter_id, player_id, player_name, reason, created_at, resolved_at, outcome)
SELECT n, 4 + mod(n, {rows} / 200), 'player', 'Rude name', {moment}, CASE WHEN n > {rows} / 100 THEN now() END, ''
FROM generate_series(1, {rows}) n;

INSERT INTO games_contest (id, game, public, title, maker_id, deals, face_up, difficulty, opens_at, closes_at, ready,
    created_at)
SELECT md5(n::text)::uuid, 'tripeaks', n <= 100, CASE WHEN n <= 100 THEN 'Cup ' || n ELSE '' END,
    CASE WHEN n > 100 THEN n END, 1, false, '', {moment}, {moment} + interval '2 days', true, {moment}
FROM generate_series(1, {rows}) n;

INSERT INTO games_eventseries (title, game, deals, face_up, difficulty, every, opens_at, closes_at, day_of_month,
    made_until, stopped, created_at)
SELECT 'Cup ' || n, 'tripeaks', 1, false, '', 'day', now() - interval '10 years', now() - interval '9 years', 1, now(),
    false, now()
FROM generate_series(1, 100) n;

INSERT INTO games_standing (board, user_id, key, score)
SELECT 'tripeaks/classic/wins/all/', n, int8send(n) || int8send(n) || int8send(n), '{{"wins": 1}}'
FROM generate_series(1, {rows} / 10) n;

INSERT INTO games_servicekey (name, digest, prefix, created_at)
SELECT 'Key ' || n, int8send(n), 'ssk_', now() FROM generate_series(1, 100) n;

INSERT INTO accounts_deniedword (word, key, anywhere, created_at)
SELECT 'word' || n, 'word' || n, false, now() FROM generate_series(1, {rows} / 200) n;

INSERT INTO games_gamesession (id, user_id, game, deal, number, date, face_up, difficulty, ranked, created_at, status,
    version, moves, move_count, move_times, moves_made, undos, best_run, updated_at, finished_at, last_request,
    previous_move_count, hints, hint_line, idempotency_key, idempotent_request)
SELECT md5(n::text)::uuid, CASE WHEN n <= {rows} / 100 THEN 10 ELSE n END, 'tripeaks', 'winnable',
    CASE WHEN n BETWEEN {rows} / 100 + 1 AND {rows} / 10 THEN 77777777 ELSE n END,
    NULL, false, 'easy', true, {moment}, 'won',
    20, repeat('draw ', 20), 20, array_fill(1000::bigint, ARRAY[20]), 20, 0, 0, {moment}, {moment}, '', 0, 0, '', '', ''
FROM generate_series(1, {rows}) n;

INSERT INTO games_result (session_id, user_id, game, face_up, ranked, hints, undos, moves, time_ms, best_run,
    finished_at, flagged, voided)
SELECT md5(n::text)::uuid, CASE WHEN n <= {rows} / 100 THEN 10 ELSE n END, 'tripeaks', false, true, 0, 0, 45,
    60000 + mod(n, 90000), 7, {moment}, n BETWEEN 4 AND {rows} / 100, n <= 3
FROM generate_series(1, {rows}) n;

INSERT INTO games_deal (game, number, line, win_rate, difficulty, created_at, verdict, in_pool)
SELECT game, n, repeat('draw ', 80), 0.2, (ARRAY['easy', 'medium', 'hard'])[1 + mod(n, 3)], now(), 'winnable', true
FROM generate_series(1, least(10000, {rows} / 10)) n, unnest(ARRAY['russian-point', 'tripeaks']) game;

INSERT INTO games_dailydeal (game, number, line, win_rate, difficulty, created_at, date)
SELECT game, 1099511627776 + n, repeat('draw ', 80), 0.2, 'easy', now(), current_date + 15 - n
FROM generate_series(1, least(3650, {rows} / 10)) n, unnest(ARRAY['russian-point', 'tripeaks']) game;

INSERT INTO games_operatoraction (created_at, operator_name, action, subject, player_id, summary, reason)
SELECT {moment}, 'root', 'ban', 'accounts.user:' || n, n, 'Banned player' || n || '.', 'Cheating'
FROM generate_series(1, {rows} / 10) n;
"""


def seed(rows):
    from django.db import connection

    from games.selectors import ranks

    moment = f"now() - interval '30 days' * (1 - n::float / {rows})"
    with connection.cursor() as cursor:
        cursor.execute("SET session_replication_role = replica")  # skips checking millions of foreign keys
        for statement in SEED.format(rows=rows, moment=moment).split(";"):
            if "games_standing" in statement:  # its triggers count the board
                statement = f"RESET session_replication_role; {statement}; SET session_replication_role = replica"
            cursor.execute(statement)
        cursor.execute("RESET session_replication_role")
    ranks.fold_all()


def addresses(client, rows):
    """By kind of page."""
    from games import days
    from games.admin import panel
    from games.models import GameSession

    session = GameSession.objects.order_by("created_at").first()
    searches = [
        "g",
        "player",
        "player10 smith",
        "smith",
        "former",
        "fan",
        "bigfan500000",
        "player99@example.com",
        "nobody",
        77777777,
        rows // 2,
        session.pk,
    ]
    searches.append(days.today() - 20 * days.ONE_DAY)
    yield "dashboard", "/admin/"
    yield "board", "/admin/boards/?game=tripeaks&board=wins/all"
    yield "next in queue", "/admin/games/flaggedresult/next/?after=5"
    # Player 10 has a hundredth of all the games.
    yield "one row", "/admin/accounts/user/10/change/"
    for model in ("gamesession", "result", "contest", "operatoraction"):
        yield from (("filter", f"/admin/games/{model}/?player={player}") for player in (10, rows // 2))
    yield "filter", f"/admin/games/gamesession/?contest={session.pk}"
    for model_admin in panel._registry.values():
        page, key = model_admin.url("changelist"), model_admin.order_key
        specs = client.get(page).context_data["cl"].filter_specs
        choices = [[f"{spec.parameter_name}={value}" for value, _ in spec.lookup_choices] for spec in specs]
        oldest = list(model_admin.get_queryset(None).order_by(key)[:60])[-1]
        yield "first page", page
        yield "last page", f"{page}?after={str(getattr(oldest, key)).replace('+', '%2B')}_{oldest.pk}"
        yield "one row", model_admin.url("change", oldest.pk)
        yield from (("filter", f"{page}?{choice}") for options in choices for choice in options)
        yield from (("search", f"{page}?q={text}") for text in searches)
        for pick in (0, -1) if choices else ():
            every_filter = "&".join(options[pick] for options in choices)
            yield from (("search and filters", f"{page}?{every_filter}&q={text}") for text in ["", *searches])


def fetch(client, address):
    response = client.get(address)
    assert response.status_code == (302 if "/next/" in address else 200), (address, response.status_code)


def cpu_ms():
    """Used so far by this process and its database backend together, and by the backend alone."""
    from django.db import connection

    backend = int(Path(f"/proc/{connection.connection.info.backend_pid}/schedstat").read_text().split()[0]) / 1e6
    return 1000 * time.process_time() + backend, backend


def timed(client, address):
    """The median in ms, that of the SQL alone, and the number of queries."""
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    whole, sql = [], []
    for _ in range(REPEATS):
        with CaptureQueriesContext(connection) as queries:
            before = cpu_ms()
            fetch(client, address)
            after = cpu_ms()
        whole.append(after[0] - before[0])
        sql.append(after[1] - before[1])
    return statistics.median(whole), statistics.median(sql), len(queries)


def measure(rows):
    from django.core.management import call_command
    from django.db import connection
    from django.test import Client

    from accounts.models import User
    from games.models import DayTotal
    from games.models.operations import WinRate
    from games.selectors.dashboard import CHART_DAYS
    from games.services.day_totals import count_due_days

    call_command("migrate", verbosity=0)
    seed(rows)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
        cursor.execute("SET max_parallel_workers_per_gather = 0")  # their CPU time would go uncounted
    started = cpu_ms()[0]
    while DayTotal.objects.count() < CHART_DAYS or WinRate.objects.values("date").distinct().count() < CHART_DAYS:
        count_due_days()
    print(f"{rows:,} rows a table. Counting {CHART_DAYS} days: {(cpu_ms()[0] - started) / 1000:.1f} s")

    client = Client(HTTP_HOST="localhost")
    client.force_login(User.objects.create_superuser("root"))
    by_kind = {}
    for kind, address in list(addresses(client, rows)):
        by_kind.setdefault(kind, []).append((*timed(client, address), address))
    print(f"{'':20}pages  median ms  slowest ms  its SQL ms  most queries  slowest page")
    for kind, pages in by_kind.items():
        slowest, sql, _, address = max(pages)
        median, queries = statistics.median(page[0] for page in pages), max(page[2] for page in pages)
        print(f"{kind:20}{len(pages):5}{median:11.0f}{slowest:12.0f}{sql:12.0f}{queries:14}  {address}")
    print("The slowest pages:")
    for whole, sql, _, address in sorted((page for pages in by_kind.values() for page in pages), reverse=True)[:25]:
        print(f"{whole:6.0f}{sql:6.0f}  {address}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    rows = parser.parse_args().rows
    if rows < 1000:
        parser.error("--rows must be at least 1000, so that every list has a row.")
    os.environ.update(DJANGO_SETTINGS_MODULE="config.settings", LOG_LEVEL="WARNING")
    with claim(HOME), running_postgres(HOME, durable=False):
        django.setup()
        measure(rows)


if __name__ == "__main__":
    main()
