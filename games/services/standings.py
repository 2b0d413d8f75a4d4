"""A player's rows on the boards. Each function that writes needs the account locked, and waits for no other player.

`put` and `remove` serve any board. The rest keeps each game's own boards: a win adds to the stored rows, and
voiding, banning and merging derive them afresh from the player's results.
"""

import struct
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, date, datetime, timedelta
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple, cast

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from games import counting, days
from games.models import Result, Standing
from games.registry import GAMES
from games.selectors import boards, streaks

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MOST = 2**32  # a count is subtracted from this, so that more sorts first
_CURRENT_STREAKS = f"{boards.STREAK}/current/"


class Entry(NamedTuple):
    board: str
    order: tuple[int, ...]  # the lower the better
    achieved_at: datetime  # the earlier wins a tie
    score: dict[str, int]

    def standing(self, prefix: str, user_id: int) -> Standing:
        numbers = (*self.order, (self.achieved_at - _EPOCH) // timedelta(microseconds=1), user_id)
        achieved_at = self.achieved_at.astimezone(UTC).isoformat().replace("+00:00", "Z")
        return Standing(
            board=prefix + self.board,
            user_id=user_id,
            key=struct.pack(f">{len(numbers)}Q", *numbers),
            score={**self.score, "achieved_at": achieved_at},
        )


class Change(NamedTuple):
    board: str
    row: Standing | None  # None takes the player off the board


def put(user: User, board: str, order: tuple[int, ...], achieved_at: datetime, score: dict[str, int]) -> None:
    _save([Entry(board, order, achieved_at, score).standing("", user.pk)])


def remove(user: User, board: str) -> None:
    user.standings.filter(board=board).delete()


def _save(rows: Iterable[Standing]) -> None:
    Standing.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["user", "board"], update_fields=["key", "score"]
    )


def add_win(user: User, win: Result) -> None:
    """Put a new, counted result on its boards, at a cost that does not grow with the player's games."""
    if not counting.may_rank(user):
        return
    prefix, day = boards.prefix(win.game, face_up=win.face_up), days.day_of(win.finished_at)
    entries = [daily_entry(win.date, win.hints, win.time_ms, win.moves, win.finished_at)] if win.date else []
    stored: dict[str, Standing] = {}
    if not win.hints:
        for record in boards.records_of(GAMES[win.game]):
            entries += _record_entries(record, [(getattr(win, record), win.finished_at)])
        totals = {prefix + boards.suffix(boards.WINS, period, day): period for period in boards.PERIODS[boards.WINS]}
        names = [*totals, *(prefix + entry.board for entry in entries)]
        stored = {row.board: row for row in user.standings.filter(board__in=names)}
        for name, period in totals.items():
            before = stored[name].score[boards.WINS] if name in stored else 0
            entries.append(_count_entry(boards.WINS, period, day, before + 1, win.finished_at))
        if win.date:
            entries += _streak_entries(user, win.game, face_up=win.face_up)
    rows = [entry.standing(prefix, user.pk) for entry in entries]
    _save(row for row in rows if row.board not in stored or bytes(row.key) < bytes(stored[row.board].key))


def refresh_all(user: User) -> None:
    apply(user, all_changes(user))


def refresh(user: User, slug: str, *, face_up: bool) -> None:
    apply(user, _changes(user, slug, face_up=face_up))


def all_changes(user: User) -> list[Change]:
    """How the player's rows differ from what the results give. It only reads, and so needs no lock."""
    if not user.is_active:
        return [Change(board, None) for board in user.standings.order_by("-pk").values_list("board", flat=True)]
    modes = user.results.values_list("game", "face_up").distinct()
    return [change for slug, face_up in modes for change in _changes(user, slug, face_up=face_up)]


def _changes(user: User, slug: str, *, face_up: bool) -> list[Change]:
    if not counting.may_rank(user):
        return []
    prefix = boards.prefix(slug, face_up=face_up)
    wanted = [entry.standing(prefix, user.pk) for entry in _entries(user, slug, face_up=face_up)]
    stored = stored_keys(user, prefix)
    expired = _expired_streak_boards(prefix, days.oldest_open_day())
    # Expired boards are left to `purge_expired`; deleting them here too could deadlock with it.
    gone = [
        Change(board, None)
        for board in stored.keys() - {row.board for row in wanted}
        if board.removeprefix(prefix).partition("/")[0] in boards.PERIODS and not expired[0] <= board < expired[1]
    ]
    return gone + differing(wanted, stored)


def stored_keys(user: User, prefix: str) -> dict[str, bytes]:
    rows = user.standings.filter(board__startswith=prefix).values_list("board", "key")
    return {board: bytes(key) for board, key in rows}


def differing(wanted: Iterable[Standing], stored: Mapping[str, bytes]) -> list[Change]:
    return [Change(row.board, row) for row in wanted if stored.get(row.board) != row.key]


def apply(user: User, changes: Sequence[Change]) -> None:
    if gone := [board for board, row in changes if row is None]:
        user.standings.filter(board__in=gone).delete()
    _save(row for _, row in changes if row is not None)


def _counted(user: User, slug: str, *, face_up: bool) -> QuerySet[Result]:
    return Result.objects.counted().filter(user=user, game=slug, face_up=face_up)


def _entries(user: User, slug: str, *, face_up: bool) -> Iterator[Entry]:
    counted = _counted(user, slug, face_up=face_up)
    dailies = counted.filter(date__isnull=False).values_list("date", "hints", "time_ms", "moves", "finished_at")
    for day, hints, time_ms, moves, finished_at in dailies:
        yield daily_entry(cast(date, day), hints, time_ms, moves, finished_at)
    yield from _streak_entries(user, slug, face_up=face_up)
    unaided = counted.filter(hints=0).order_by("finished_at")
    yield from _wins_entries(unaided.values_list("finished_at", flat=True))
    for record in _records_of(slug, unaided):
        yield from _record_entries(record, unaided.exclude(**{record: None}).values_list(record, "finished_at"))


def _records_of(slug: str, wins: QuerySet[Result]) -> list[str]:
    """A game whose package has been removed may come back, so its boards are kept up from what its wins hold."""
    if slug in GAMES:
        return boards.records_of(GAMES[slug])
    return [boards.SCORE, *([boards.BEST_RUN] if wins.filter(best_run__gt=0).exists() else [])]


def daily_entry(day: date, hints: int, time_ms: int, moves: int, finished_at: datetime) -> Entry:
    score = {"hints": hints, "time_ms": time_ms, "moves": moves}
    return Entry(boards.suffix(boards.DAILY, "day", day), (hints, time_ms, moves), finished_at, score)


def _count_entry(board: str, period: str, day: date, count: int, achieved_at: datetime) -> Entry:
    return Entry(boards.suffix(board, period, day), (_MOST - count,), achieved_at, {board: count})


def _wins_entries(won_at: Iterable[datetime]) -> Iterable[Entry]:
    totals: dict[str, Entry] = {}
    # Days are told apart here, as PostgreSQL may not know the time zone by the name that Python does.
    for day, group in groupby(won_at, days.day_of):
        moments = list(group)
        for period in boards.PERIODS[boards.WINS]:
            name = boards.suffix(boards.WINS, period, day)
            before = totals[name].score[boards.WINS] if name in totals else 0
            totals[name] = _count_entry(boards.WINS, period, day, before + len(moments), moments[-1])
    return totals.values()


def _record_entries(record: str, wins: Iterable[tuple[int, datetime]]) -> Iterable[Entry]:
    """The first of the best values in each period, from wins in the order of their moments."""
    best: dict[str, Entry] = {}
    for day, group in groupby(wins, lambda win: days.day_of(win[1])):
        value, won_at = max(group, key=itemgetter(0))
        for period in boards.PERIODS[record]:
            entry = _count_entry(record, period, day, value, won_at)
            if entry.board not in best or entry.order < best[entry.board].order:
                best[entry.board] = entry
    return best.values()


def _streak_entries(user: User, slug: str, *, face_up: bool) -> Iterator[Entry]:
    runs = streaks.unaided_runs(user, slug, face_up=face_up)
    if not runs:
        return
    best, latest = max(runs, key=lambda run: run.length), runs[-1]
    last_wins = _counted(user, slug, face_up=face_up).filter(date__in=(best.last, latest.last), hints=0)
    won_at = dict(last_wins.values_list("date", "finished_at"))
    yield _count_entry(boards.STREAK, "all", best.last, best.length, won_at[best.last])
    # A streak ends with no write, so each day has its own board, which holds the streaks that last into it.
    day = days.oldest_open_day()
    while latest.is_alive_on(day):
        yield _count_entry(boards.STREAK, "current", day, latest.length, won_at[latest.last])
        day += days.ONE_DAY


def _expired_streak_boards(prefix: str, before: date) -> tuple[str, str]:
    """The first name of a past day's streak board, and the name after the last. ISO dates sort as text."""
    return prefix + _CURRENT_STREAKS, prefix + boards.suffix(boards.STREAK, "current", before)


def purge_expired(slug: str, *, most: int = 5000) -> int:
    """Delete some rows of past days' streak boards, which nothing reads. Needs no account lock."""
    deleted = 0
    for face_up in (False, True):
        first, end = _expired_streak_boards(boards.prefix(slug, face_up=face_up), days.oldest_open_day() - days.ONE_DAY)
        rows = Standing.objects.filter(board__gte=first, board__lt=end).order_by("board", "key")
        with transaction.atomic():
            batch = list(rows.select_for_update(skip_locked=True).values_list("pk", flat=True)[:most])
            deleted += Standing.objects.filter(pk__in=batch).delete()[0]
    return deleted
