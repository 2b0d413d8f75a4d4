"""What the ORM cannot do."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import psycopg
from django.db import connection


def fetch_prepared(statement: str, parameters: Mapping[str, Any]) -> tuple[Any, ...] | None:
    """The first row. For the few statements of a move: the server plans each once a connection, not each time."""
    connection.ensure_connection()
    # Django's own cursors bind on the client, and so cannot prepare. Its wrapper still logs and translates errors.
    wrap: Any = connection.make_debug_cursor if connection.queries_logged else connection.make_cursor
    with connection.wrap_database_errors, wrap(psycopg.Cursor(connection.connection)) as cursor:
        cursor.execute(statement, parameters)
        return cursor.fetchone()


@contextmanager
def claim(task: str) -> Iterator[bool]:
    """Whether this process got the named task for itself. Slow work can hold it, as it needs no transaction.

    The claim ends with the connection, so a process that dies leaves the task to the next.
    """

    def call(function: str) -> bool:
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {function}(hashtextextended(%s, 0))", [task])
            return cursor.fetchone()[0]

    mine = call("pg_try_advisory_lock")
    try:
        yield mine
    finally:
        if mine:
            call("pg_advisory_unlock")
