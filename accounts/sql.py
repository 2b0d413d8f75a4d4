"""For the few statements that run on every move."""

from collections.abc import Mapping
from typing import Any

import psycopg
from django.db import connection


def fetch_prepared(statement: str, parameters: Mapping[str, Any]) -> tuple[Any, ...] | None:
    """The first row. The server parses and plans the statement once a connection, not at each request."""
    connection.ensure_connection()
    # Django's own cursors bind on the client, and so cannot prepare. Its wrapper still logs and translates errors.
    wrap: Any = connection.make_debug_cursor if connection.queries_logged else connection.make_cursor
    with connection.wrap_database_errors, wrap(psycopg.Cursor(connection.connection)) as cursor:
        cursor.execute(statement, parameters)
        return cursor.fetchone()
