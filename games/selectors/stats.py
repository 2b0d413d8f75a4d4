"""A player's statistics, by game and mode: the tally of finished games, plus the games that are still open."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import datetime
from typing import NamedTuple, TypedDict

from django.db.models import Count, Max, Q
from django.utils import timezone

from accounts.models import User
from games.registry import GAMES
from games.selectors import tallies
from games.selectors.shapes import GameSlug
from games.selectors.streaks import Streak, daily_streak
from games.selectors.tallies import IDLE_AFTER, Records, Totals


class WinRecords(TypedDict):
    """Moves include undone ones. The active times leave out the wait before the first move, and long pauses.

    A time of under 0.2 s a move is no person's, so it is in no best and no mean.
    """

    won: int
    best_time_ms: int | None
    mean_time_ms: int | None
    best_active_ms: int | None
    mean_active_ms: int | None
    fewest_moves: int | None
    best_run: int | None
    best_score: int | None


class ModeStats(WinRecords):
    """A game is `played` from its first move. It is `lost` if abandoned, voided, or left for seven days.

    `won`, `win_rate` (of won and lost) and the streaks include wins with hints. The times, `fewest_moves`, `best_run`
    and `best_score` leave out games with hints, whose wins have their own records under `assisted`. `daily_streak` is
    the game's, over both modes.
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


class _Open(NamedTuple):
    """The open games of one mode."""

    started: int = 0
    idle: int = 0
    last_idle_move: datetime | None = None
    best_unaided_run: int | None = None
    best_assisted_run: int | None = None


def stats(user: User, tally: Mapping[str, Totals] | None = None, slugs: Collection[str] | None = None) -> Stats:
    """`tally` spares a query when the caller has it already.

    Without `slugs` it has every game that the player has played, even a removed one, and those that are listed unasked.
    """
    if tally is None:
        tally = tallies.up_to_date(user) or tallies.from_games(user)
    still_open, rows = _open_games(user), []
    played = {*map(tallies.mode_named, tally), *still_open}
    if slugs is None:
        slugs = {slug for slug, game in GAMES.items() if game.listed_unasked} | {slug for slug, _ in played}
    for slug in sorted(slugs):
        streak = daily_streak(user, slug)
        has_modes = "face_up" in GAMES[slug].rules.options if slug in GAMES else (slug, True) in played
        for face_up in (False, True) if has_modes else (False,):
            totals = tally.get(tallies.mode_name(slug, face_up), Totals())
            rows.append(_mode_stats(slug, face_up, totals, still_open[slug, face_up], streak))
    return {"results": rows, "next": None}


def _open_games(user: User) -> Mapping[tuple[str, bool], _Open]:
    is_idle = Q(updated_at__lt=timezone.now() - IDLE_AFTER)
    by_mode = tallies.started_open_games(user).values_list("game", "face_up")
    rows = by_mode.annotate(
        started=Count("*"),
        idle=Count("updated_at", filter=is_idle),
        last_idle_move=Max("updated_at", filter=is_idle),
        best_unaided_run=Max("best_run", filter=Q(hints=0)),
        best_assisted_run=Max("best_run", filter=Q(hints__gt=0)),
    )
    return defaultdict(_Open, {(slug, face_up): _Open(*counts) for slug, face_up, *counts in rows})


def _mode_stats(slug: str, face_up: bool, totals: Totals, still_open: _Open, daily_streak: Streak) -> ModeStats:
    won, decided = totals.won, totals.finished + still_open.idle
    last_idle_move = still_open.last_idle_move
    idle_loss_came_last = last_idle_move and (last_idle_move + IDLE_AFTER).timestamp() >= totals.last_finished
    return {
        "game": slug,
        "face_up": face_up,
        "played": totals.finished + still_open.started,
        **_records(slug, totals.unaided, still_open.best_unaided_run),
        "won": won,
        "lost": decided - won,
        "in_progress": still_open.started - still_open.idle,
        "win_rate": round(won / decided, 4) if decided else None,
        "current_streak": 0 if idle_loss_came_last else totals.streak,
        "best_streak": totals.best_streak,
        "daily_streak": daily_streak,
        "assisted": _records(slug, totals.assisted, still_open.best_assisted_run),
    }


def _records(slug: str, records: Records, best_open_run: int | None) -> WinRecords:
    best_run = tallies.most(records.best_run, best_open_run)
    counts_runs = GAMES[slug].rules.counts_runs if slug in GAMES else bool(best_run)
    return {
        "won": records.won,
        "best_time_ms": records.clock.best_ms,
        "mean_time_ms": records.clock.mean_ms,
        "best_active_ms": records.active.best_ms,
        "mean_active_ms": records.active.mean_ms,
        "fewest_moves": records.fewest_moves,
        "best_run": best_run if counts_runs else None,
        "best_score": records.best_score,
    }
