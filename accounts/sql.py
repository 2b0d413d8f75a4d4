"""What the ORM cannot do. All of it is safe behind a pooler in transaction mode, such as PgBouncer."""

import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from functools import lru_cache
from typing import Any

import psycopg
from django.db import DatabaseError, InterfaceError, OperationalError, connections
from psycopg import errors
from psycopg.pq import TransactionStatus

from accounts.prepared import Prepared

# Django calls these internal errors, though the same request may well succeed a moment later.
_PASSING_ERRORS = (errors.IdleInTransactionSessionTimeout, errors.ReadOnlySqlTransaction)

_thread = threading.local()
_prepared = lru_cache(maxsize=256)(Prepared)


def is_outage(error: BaseException) -> bool:
    """Whether the database is away, busy, full or read-only, as opposed to the request being at fault."""
    return isinstance(error, OperationalError | InterfaceError) or (
        isinstance(error, DatabaseError) and isinstance(error.__cause__, _PASSING_ERRORS)
    )


@lru_cache(maxsize=16)
def is_pooled(raw: psycopg.Connection[Any]) -> bool:
    """Whether a pooler stands before the server. It gives its clients a made-up process id, for cancelling queries."""
    with psycopg.ClientCursor(raw) as cursor:
        return cursor.execute("SELECT pg_backend_pid()").fetchone() != (raw.info.backend_pid,)


def this_threads_database() -> Any:
    """`django.db.connection`, which looks for an event loop at each use and so costs as much as a short query."""
    try:
        return _thread.database
    except AttributeError:
        _thread.database = connections["default"]
        return _thread.database


def fetch_prepared(statement: str, parameters: Mapping[str, Any]) -> tuple[Any, ...] | None:
    """The first row. For the few statements of a move: the server plans each once a connection, not each time."""
    return _fetch(statement, parameters, Prepared.first_row, "fetchone")


def fetch_all_prepared(statement: str, parameters: Mapping[str, Any]) -> list[tuple[Any, ...]]:
    """The same for a query with several rows."""
    return _fetch(statement, parameters, Prepared.all_rows, "fetchall")


def _fetch(statement: str, parameters: Mapping[str, Any], read: Callable[..., Any], from_a_cursor: str) -> Any:
    database = this_threads_database()
    if database.connection is None:
        database.ensure_connection()
    with database.wrap_database_errors:
        if not _can_prepare(database):
            with database.cursor() as cursor:
                cursor.execute(statement, parameters)
                return getattr(cursor, from_a_cursor)() if cursor.description else None
        try:
            return read(_prepared(database.connection, statement), parameters)
        except errors.FeatureNotSupported as stale:
            # A migration changed the type of a column that the statement returns. A new connection prepares afresh.
            database.close()
            if database.in_atomic_block:
                raise OperationalError("A migration changed a table under a prepared statement.") from stale
            database.ensure_connection()
            return read(_prepared(database.connection, statement), parameters)


def _can_prepare(database: Any) -> bool:
    raw = database.connection
    if is_pooled(raw):  # the next statement may reach a server that has not prepared it
        return False
    if database.queries_logged or database.execute_wrappers or database.needs_rollback:  # only a cursor heeds these
        return False
    return raw.autocommit or raw.pgconn.transaction_status == TransactionStatus.INTRANS  # a cursor must send BEGIN


@contextmanager
def claim(task: str) -> Iterator[bool]:
    """Whether this process got the named task for itself. A process that dies leaves the task to the next.

    Slow work can hold a claim, as the work itself need not be in a transaction.
    """
    with _lock_holder() as cursor:
        yield cursor.execute("SELECT pg_try_advisory_xact_lock(hashtextextended(%s, 0))", [task]).fetchone() == (True,)


@contextmanager
def exclusively(lock: int) -> Iterator[None]:
    """Wait for the advisory lock with this number, and hold it."""
    with _lock_holder() as cursor:
        # A statement that waited would hold a snapshot, and the holder's CREATE INDEX CONCURRENTLY would wait for that.
        while cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [lock]).fetchone() != (True,):
            time.sleep(0.2)
        yield


@contextmanager
def _lock_holder() -> Iterator[psycopg.Cursor[Any]]:
    """An open transaction on a second connection. A pooler would hand a session's lock to its next client."""
    database: Any = connections["default"]
    with (
        database.wrap_database_errors,
        closing(psycopg.connect(**database.get_connection_params() | {"prepare_threshold": None})) as raw,
        raw.transaction(),
    ):
        cursor = psycopg.ClientCursor(raw)
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        yield cursor
