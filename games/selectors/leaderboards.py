"""Pages and ranks of one board. No query here reads more than a page, one bucket and the list of buckets."""

import datetime as dt
import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, NotRequired, TypedDict, cast

from django.db import connection, transaction

from accounts.models import User


class LeaderboardRow(TypedDict):
    """`daily` rows have `hints`, `time_ms` and `moves`. Any other board's have the one field named after it."""

    rank: int
    username: str
    achieved_at: dt.datetime
    hints: NotRequired[int]
    time_ms: NotRequired[int]
    moves: NotRequired[int]
    wins: NotRequired[int]
    streak: NotRequired[int]
    best_run: NotRequired[int]


class BoardPage(NamedTuple):
    rows: list[LeaderboardRow]
    more_after: bytes | None  # the key of the last row, if there are rows behind it
    total: int
    me: LeaderboardRow | None


class _Stored(NamedTuple):
    key: bytes
    username: str
    score: dict[str, Any]

    def ranked(self, rank: int) -> LeaderboardRow:
        return cast(LeaderboardRow, {"rank": rank, "username": self.username, **self.score})


_ROWS = """
    SELECT key, (SELECT username FROM accounts_user WHERE id = user_id), score FROM games_standing
"""
_AFTER = _ROWS + "WHERE board = %s AND key > %s ORDER BY key LIMIT %s"
_BEFORE = _ROWS + "WHERE board = %s AND key < %s ORDER BY key DESC LIMIT %s"
# Ordered as the index by user is, so that no statistics, however stale, make this walk the board instead.
_MINE = _ROWS + "WHERE (user_id, board) >= (%s, %s) AND (user_id, board) <= (%s, %s) ORDER BY user_id, board LIMIT 1"
_TOTAL = "SELECT coalesce(sum(size), 0) FROM games_standingbucket WHERE board = %s"
_RANK = """
    WITH bucket AS MATERIALIZED (
        SELECT first_key FROM games_standingbucket
        WHERE board = %(board)s AND first_key <= %(key)s ORDER BY first_key DESC LIMIT 1
    )
    SELECT (
        SELECT coalesce(sum(size), 0) FROM games_standingbucket
        WHERE board = %(board)s AND first_key < (SELECT first_key FROM bucket)
    ) + (
        SELECT count(*) FROM games_standing
        WHERE board = %(board)s AND key >= (SELECT first_key FROM bucket) AND key <= %(key)s
    )
"""


def is_key(cursor: bytes) -> bool:
    """A key is a score of one or more numbers, a moment and a user's id, at eight bytes each."""
    return len(cursor) >= 24 and len(cursor) % 8 == 0


def read(board: str, viewer: User | None, *, limit: int, after: bytes = b"", around_me: bool = False) -> BoardPage:
    """The rows after a key, or around the viewer's. A viewer who is not on the board gets the top."""
    with _one_snapshot():
        mine = next(iter(_rows(_MINE, viewer.pk, board, viewer.pk, board)), None) if viewer else None
        my_rank = _rank(board, mine.key) if mine else 0
        if mine and around_me:
            behind = _rows(_AFTER, board, mine.key, limit)
            # Half of the page lies ahead, and more where the board ends too soon to fill it.
            ahead = _rows(_BEFORE, board, mine.key, max(limit // 2, limit - 1 - len(behind)))
            found, first_rank = [*reversed(ahead), mine, *behind], my_rank - len(ahead)
        else:
            found = _rows(_AFTER, board, after, limit + 1)
            first_rank = _rank(board, found[0].key) if found and after else 1
        total = _number(_TOTAL, [board])
    return BoardPage(
        rows=[row.ranked(rank) for rank, row in enumerate(found[:limit], first_rank)],
        more_after=found[limit - 1].key if len(found) > limit else None,
        total=total,
        me=mine.ranked(my_rank) if mine else None,
    )


@contextmanager
def _one_snapshot() -> Iterator[None]:
    """Rows, ranks and total must agree even if someone wins between two of the queries."""
    isolate = "" if connection.in_atomic_block else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; "
    with transaction.atomic(), connection.cursor() as cursor:
        # A new day's board fills long before the planner's statistics know of it, and would be read whole and sorted.
        cursor.execute(isolate + "SET LOCAL enable_sort = off; SET LOCAL enable_seqscan = off; SET LOCAL jit = off")
        yield


def _rank(board: str, key: bytes) -> int:
    return _number(_RANK, {"board": board, "key": key})


def _number(query: str, parameters: Any) -> int:
    with connection.cursor() as cursor:
        cursor.execute(query, parameters)
        return int(cursor.fetchone()[0])


def _rows(query: str, *parameters: Any) -> list[_Stored]:
    with connection.cursor() as cursor:
        cursor.execute(query, parameters)
        return [_Stored(key, username, json.loads(score)) for key, username, score in cursor.fetchall()]
