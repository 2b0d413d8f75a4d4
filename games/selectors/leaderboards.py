"""Pages of one board. No query here reads more than a page, or than the players whom the viewer follows."""

import datetime as dt
import json
from bisect import bisect_left, bisect_right
from typing import Any, NamedTuple, NotRequired, Protocol, TypedDict, cast

from django.db import connection

from accounts.models import User
from accounts.services.people import SHOWN_NAME_SQL, named
from games.selectors import ranks
from games.selectors.ranks import Place


class LeaderboardRow(TypedDict):
    """`daily` rows have `hints`, `time_ms` and `moves`. Any other board's have the one field named after it.

    A player whom I have blocked keeps the row, with a neutral `username`.
    """

    rank: int
    player_id: str
    username: str
    blocked: bool
    achieved_at: dt.datetime
    hints: NotRequired[int]
    time_ms: NotRequired[int]
    moves: NotRequired[int]
    wins: NotRequired[int]
    streak: NotRequired[int]
    best_run: NotRequired[int]
    score: NotRequired[int]


class BoardPage(NamedTuple):
    rows: list[LeaderboardRow]
    more_after: bytes | None  # the key of the last row, if there are rows behind it
    total: int
    me: LeaderboardRow | None


class _Stored(NamedTuple):
    key: bytes
    score: str
    player_id: str
    username: str
    blocked: bool

    def ranked(self, rank: int) -> LeaderboardRow:
        player = named(self.player_id, self.username, blocked=self.blocked)
        return cast(LeaderboardRow, {"rank": rank, **player, **json.loads(self.score)})


def _with_players(standings: str) -> str:
    """OFFSET 0 keeps it to one look-up a row, where a join might read every account."""
    return f"""
        SELECT s.key, s.score, player.*
        FROM ({standings}) s, LATERAL (
            SELECT player_id, {SHOWN_NAME_SQL},
                EXISTS (SELECT FROM accounts_block WHERE user_id = %(viewer)s AND blocked_id = s.user_id OFFSET 0)
            FROM accounts_user WHERE id = s.user_id OFFSET 0
        ) player
    """


def _row_of(user_id: str) -> str:
    """Ordered as the index by user is, so that no statistics, however stale, make this walk the board instead."""
    return f"""
        SELECT * FROM games_standing
        WHERE (user_id, board) >= ({user_id}, %(board)s) AND (user_id, board) <= ({user_id}, %(board)s)
        ORDER BY user_id, board LIMIT 1
    """


_RANGE = "SELECT * FROM games_standing WHERE board = %(board)s AND key {} %(key)s ORDER BY key {} LIMIT %(limit)s"
_AFTER, _BEFORE = _with_players(_RANGE.format(">", "ASC")), _with_players(_RANGE.format("<", "DESC"))
_MINE = _with_players(_row_of("%(viewer)s"))
_CIRCLE = _with_players(f"""
    SELECT standing.* FROM (
        SELECT followed_id AS id FROM accounts_follow WHERE user_id = %(viewer)s UNION ALL SELECT %(viewer)s
    ) member, LATERAL ({_row_of("member.id")}) standing
""")


def _rows(query: str, **parameters: Any) -> list[_Stored]:
    with connection.cursor() as cursor:
        cursor.execute(query, parameters)
        return [_Stored(*row) for row in cursor.fetchall()]


class _Rows(Protocol):
    """Whoever is ranked together. `after` and `before` both give the best row first."""

    def after(self, key: bytes, limit: int) -> list[_Stored]: ...

    def before(self, key: bytes, limit: int) -> list[_Stored]: ...

    def place(self, key: bytes) -> Place: ...


class _Everyone:
    def __init__(self, snapshot: ranks.Snapshot, viewer: User | None) -> None:
        self.snapshot, self.scope = snapshot, {"board": snapshot.board, "viewer": viewer and viewer.pk}

    def after(self, key: bytes, limit: int) -> list[_Stored]:
        return sorted(_rows(_AFTER, **self.scope, key=key, limit=limit))

    def before(self, key: bytes, limit: int) -> list[_Stored]:
        return sorted(_rows(_BEFORE, **self.scope, key=key, limit=limit))

    def place(self, key: bytes) -> Place:
        return self.snapshot.place(key)


class _Circle:
    """The viewer and those whom the viewer follows, who are few enough to read whole."""

    def __init__(self, board: str, viewer_id: int) -> None:
        self.rows = sorted(_rows(_CIRCLE, board=board, viewer=viewer_id))
        self.keys = [row.key for row in self.rows]

    def after(self, key: bytes, limit: int) -> list[_Stored]:
        return self.rows[bisect_right(self.keys, key) :][:limit]

    def before(self, key: bytes, limit: int) -> list[_Stored]:
        end = bisect_left(self.keys, key)
        return self.rows[max(0, end - limit) : end]

    def place(self, key: bytes) -> Place:
        return Place(bisect_right(self.keys, key), len(self.rows))


def is_key(cursor: bytes) -> bool:
    """A key is a score of one or more numbers, a moment and a user's id, at eight bytes each."""
    return len(cursor) >= 24 and len(cursor) % 8 == 0


def read(board: str, viewer: User | None, *, limit: int, after: bytes = b"", around_me: bool = False) -> BoardPage:
    """The rows after a key, or around the viewer's. A viewer who is not on the board gets the top."""
    return read_both_ways(board, viewer, limit=limit, after=after, around_me=around_me)[0]


def read_both_ways(
    board: str,
    viewer: User | None,
    *,
    limit: int,
    after: bytes = b"",
    before: bytes = b"",
    around_me: bool = False,
    following: bool = False,
) -> tuple[BoardPage, bytes | None]:
    """A page, and the key of its first row if there are rows ahead of it."""
    with ranks.snapshot(board) as snapshot:
        rows: _Rows = _Circle(board, viewer.pk) if viewer and following else _Everyone(snapshot, viewer)
        mine = _own_row(board, viewer) if viewer else None
        found = _around(rows, mine, limit) if mine and around_me else []
        # If the rows before a cursor have all gone, the top is what lies there.
        found = found or (rows.before(before, limit) if before else []) or rows.after(after, limit)
        if mine in found:
            my_rank, total = rows.place(mine.key)
            first_rank = my_rank - found.index(mine)
        else:
            first_rank, total = rows.place(found[0].key if found else b"")
            my_rank = rows.place(mine.key).rank if mine else 0
    page = BoardPage(
        rows=[row.ranked(rank) for rank, row in enumerate(found, first_rank)],
        more_after=found[-1].key if found and first_rank + len(found) <= total else None,
        total=total,
        me=mine.ranked(my_rank) if mine else None,
    )
    return page, found[0].key if found and first_rank > 1 else None


def top(board: str, viewer: User | None, limit: int, *, following: bool = False) -> list[LeaderboardRow]:
    """The best rows, in one query."""
    if viewer and following:
        found = _Circle(board, viewer.pk).after(b"", limit)
    else:
        found = sorted(_rows(_AFTER, board=board, viewer=viewer and viewer.pk, key=b"", limit=limit))
    return [row.ranked(rank) for rank, row in enumerate(found, 1)]


def place_of(board: str, user: User) -> Place | None:
    with ranks.snapshot(board) as snapshot:
        mine = _own_row(board, user)
        return snapshot.place(mine.key) if mine else None


def _own_row(board: str, user: User) -> _Stored | None:
    return next(iter(_rows(_MINE, board=board, viewer=user.pk)), None)


def _around(rows: _Rows, mine: _Stored, limit: int) -> list[_Stored]:
    """Half of the page lies ahead, and more where the board ends too soon to fill it."""
    behind = rows.after(mine.key, limit)
    ahead = rows.before(mine.key, max(limit // 2, limit - 1 - len(behind)))
    return [*ahead, mine, *behind][:limit]
