"""Which leaderboards there are, and the names under which their standings are stored."""

from datetime import date, timedelta

from games.registry import Game

DAILY, WINS, STREAK, BEST_RUN = "daily", "wins", "streak", "best_run"
# Each board's periods, the default first.
PERIODS = {DAILY: ("day",), WINS: ("all", "week", "month"), STREAK: ("current", "all"), BEST_RUN: ("all",)}
DATED_PERIODS = ("day", "week", "month")  # those whose past boards can be asked for


def boards_of(game: Game) -> list[str]:
    return [board for board in PERIODS if board != BEST_RUN or game.rules.counts_runs]


def first_day(period: str, day: date) -> date | None:
    """Where the period that holds the day starts. A week starts on Monday."""
    if period == "week":
        return day - timedelta(days=day.weekday())
    if period == "month":
        return day.replace(day=1)
    return None if period == "all" else day


def prefix(slug: str, *, face_up: bool) -> str:
    """The triggers that count standings take the text before the first slash for the game."""
    return f"{slug}/{'face-up' if face_up else 'classic'}/"


def suffix(board: str, period: str, day: date) -> str:
    return f"{board}/{period}/{first_day(period, day) or ''}"
