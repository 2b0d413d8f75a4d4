import pytest
import redis
from django.db import OperationalError, connection
from django.db.backends.postgresql.base import DatabaseWrapper

from config.stack.advice import exit_with_advice


@pytest.mark.django_db
def test_a_stopped_database_says_how_to_start_it():
    stopped = DatabaseWrapper(connection.settings_dict | {"HOST": "/dev/null"})
    with pytest.raises(SystemExit, match=r"(?s)PostgreSQL is not running in .* up\n"), exit_with_advice():
        stopped.ensure_connection()


def test_a_named_server_is_not_ours_to_start(monkeypatch):
    monkeypatch.setenv("REDIS_URL", "unix:///dev/null/redis.sock")
    with pytest.raises(SystemExit, match="Cannot reach the Redis that REDIS_URL names"), exit_with_advice():
        redis.Redis.from_url("unix:///dev/null/redis.sock").ping()


@pytest.mark.django_db
def test_an_error_from_a_running_database_is_not_called_an_outage():
    with pytest.raises(OperationalError, match="timeout"), exit_with_advice(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL statement_timeout = 1; SELECT pg_sleep(5)")
