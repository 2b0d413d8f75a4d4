"""Derives a player's rows on every board from that player's results.

Winning, voiding, banning and merging all end in the same recomputation, so they cannot disagree.
Each function needs the account locked.
"""

import struct
from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from typing import Any, NamedTuple, cast

from django.conf import settings
from django.db import transaction
from django.db.models import Count, Max, QuerySet
from django.db.models.functions import TruncDate

from accounts.models import User
from games import days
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


def refresh_all(user: User) -> None:
    if not _may_rank(user):
        user.standings.all().delete()
        return
    # In the order of the games, as that is the order in which the triggers lock them.
    for slug, face_up in sorted(user.results.filter(game__in=GAMES).values_list("game", "face_up").distinct()):
        refresh(user, slug, face_up=face_up)


def refresh(user: User, slug: str, *, face_up: bool) -> None:
    if not _may_rank(user):
        return
    prefix = boards.prefix(slug, face_up=face_up)
    counted = user.results.filter(game=slug, face_up=face_up, ranked=True, voided=False)
    wanted = [entry.standing(prefix, user.pk) for entry in _entries(slug, counted)]
    stored = dict(user.standings.filter(board__startswith=prefix).values_list("board", "key"))
    expired = _expired_streak_boards(prefix, days.oldest_open_day())
    # Expired boards are left to `purge_expired`; deleting them here too could deadlock with it.
    gone = [board for board in stored.keys() - {row.board for row in wanted} if not expired[0] <= board < expired[1]]
    if gone:
        user.standings.filter(board__in=gone).delete()
    Standing.objects.bulk_create(
        [row for row in wanted if stored.get(row.board) != row.key],
        update_conflicts=True,
        unique_fields=["user", "board"],
        update_fields=["key", "score"],
    )


def _may_rank(user: User) -> bool:
    return user.is_active and not user.is_guest


def _entries(slug: str, counted: QuerySet[Result]) -> Iterator[Entry]:
    dailies = counted.filter(date__isnull=False).values_list("date", "hints", "time_ms", "moves", "finished_at")
    unaided_days: dict[Any, datetime] = {}
    for day, hints, time_ms, moves, finished_at in dailies:
        yield daily_entry(cast(date, day), hints, time_ms, moves, finished_at)
        if not hints:
            unaided_days[day] = finished_at
    yield from _streak_entries(unaided_days)
    unaided = counted.filter(hints=0)
    yield from _wins_entries(unaided)
    if GAMES[slug].rules.counts_runs:
        for run, finished_at in unaided.order_by("-best_run", "finished_at").values_list("best_run", "finished_at")[:1]:
            yield _count_entry(boards.BEST_RUN, "all", days.today(), run, finished_at)


def daily_entry(day: date, hints: int, time_ms: int, moves: int, finished_at: datetime) -> Entry:
    score = {"hints": hints, "time_ms": time_ms, "moves": moves}
    return Entry(boards.suffix(boards.DAILY, "day", day), (hints, time_ms, moves), finished_at, score)


def _count_entry(board: str, period: str, day: date, count: int, achieved_at: datetime) -> Entry:
    return Entry(boards.suffix(board, period, day), (_MOST - count,), achieved_at, {board: count})


def _wins_entries(unaided: QuerySet[Result]) -> Iterator[Entry]:
    by_day = unaided.values_list(TruncDate("finished_at", tzinfo=settings.SOLITAIRE_TIME_ZONE))
    totals: dict[str, Entry] = {}
    for day, wins, latest in sorted(by_day.annotate(Count("pk"), Max("finished_at"))):
        for period in boards.PERIODS[boards.WINS]:
            name = boards.suffix(boards.WINS, period, day)
            before = totals[name].score[boards.WINS] if name in totals else 0
            totals[name] = _count_entry(boards.WINS, period, day, before + wins, latest)
    yield from totals.values()


def _streak_entries(won_at: dict[date, datetime]) -> Iterator[Entry]:
    runs = streaks.runs(won_at)
    if not runs:
        return
    best, latest = max(runs, key=lambda run: run.length), runs[-1]
    yield _count_entry(boards.STREAK, "all", best.last, best.length, won_at[best.last])
    # A streak ends with no write, so each day has its own board, which holds the streaks that last into it.
    day = days.oldest_open_day()
    while latest.is_alive_on(day):
        yield _count_entry(boards.STREAK, "current", day, latest.length, won_at[latest.last])
        day += days.ONE_DAY


def _expired_streak_boards(prefix: str, before: date) -> tuple[str, str]:
    """The range of their names. ISO dates sort as text."""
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
