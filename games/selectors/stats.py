"""A player's statistics, by game and mode."""

from collections import defaultdict
from datetime import timedelta
from itertools import groupby
from statistics import mean
from typing import Any, TypedDict

from django.utils import timezone

from accounts.models import User
from games.models import Status
from games.registry import GAMES
from games.selectors.shapes import GameSlug
from games.selectors.streaks import Streak, streak

IDLE_AFTER = timedelta(days=7)


class WinRecords(TypedDict):
    """Moves include undone ones."""

    won: int
    best_time_ms: int | None
    mean_time_ms: int | None
    fewest_moves: int | None
    best_run: int | None


class ModeStats(WinRecords):
    """A game is `played` from its first move. It is `lost` if abandoned, voided, or left for seven days.

    `won`, `win_rate` (of won and lost) and the streaks include wins with hints. The times, `fewest_moves` and
    `best_run` leave out games with hints, whose wins have their own records under `assisted`. `daily_streak` is the
    game's, over both modes.
    """

    game: GameSlug
    face_up: bool
    played: int
    lost: int
    in_progress: int
    win_rate: float | None
    current_streak: int
    best_streak: int
    daily_streak: Streak
    assisted: WinRecords


class Stats(TypedDict):
    """A row for each mode of each game."""

    results: list[ModeStats]
    next: None


def stats(user: User) -> Stats:
    played = user.sessions.filter(moves_made__gt=0).order_by("updated_at")
    columns = ("game", "face_up", "status", "date", "hints", "moves_made", "best_run", "updated_at")
    by_mode = defaultdict(list)
    for row in played.values_list(*columns, "result__time_ms", "result__ranked", "result__voided", named=True):
        by_mode[row.game, row.face_up].append(row)
    modes = [(slug, False) for slug in GAMES] + [(s, True) for s in GAMES if "face_up" in GAMES[s].rules.options]
    rows = [
        _mode_stats(slug, face_up, by_mode[slug, face_up], _daily_streak(by_mode[slug, False] + by_mode[slug, True]))
        for slug, face_up in sorted(modes)
    ]
    return {"results": rows, "next": None}


def _daily_streak(played: list[Any]) -> Streak:
    return streak(row.date for row in played if _is_win(row) and row.date and row.result__ranked)


def _mode_stats(slug: str, face_up: bool, played: list[Any], daily_streak: Streak) -> ModeStats:
    idle_since = timezone.now() - IDLE_AFTER
    decided = [row for row in played if row.status in (Status.WON, Status.ABANDONED) or row.updated_at < idle_since]
    wins = [row for row in decided if _is_win(row)]
    runs = [len(list(rows)) if won else 0 for won, rows in groupby(decided, _is_win)]
    return {
        "game": slug,
        "face_up": face_up,
        "played": len(played),
        **_records(slug, [row for row in played if not row.hints]),
        "won": len(wins),
        "lost": len(decided) - len(wins),
        "in_progress": len(played) - len(decided),
        "win_rate": round(len(wins) / len(decided), 4) if decided else None,
        "current_streak": runs[-1] if runs else 0,
        "best_streak": max(runs, default=0),
        "daily_streak": daily_streak,
        "assisted": _records(slug, [row for row in played if row.hints]),
    }


def _is_win(row: Any) -> bool:
    return row.status == Status.WON and not row.result__voided


def _records(slug: str, played: list[Any]) -> WinRecords:
    wins = [row for row in played if _is_win(row)]
    times = [row.result__time_ms for row in wins]
    runs = [row.best_run for row in played if not row.result__voided and GAMES[slug].rules.counts_runs]
    return {
        "won": len(wins),
        "best_time_ms": min(times, default=None),
        "mean_time_ms": round(mean(times)) if times else None,
        "fewest_moves": min((row.moves_made for row in wins), default=None),
        "best_run": max(runs, default=None),
    }
