"""Which leaderboards there are, and the names under which their standings are stored."""

from datetime import date, timedelta

from games.registry import Game
from games.rules.protocol import keeps_score

DAILY, WINS, STREAK, BEST_RUN, SCORE = "daily", "wins", "streak", "best_run", "score"
# Each board's periods, the default first.
PERIODS = {
    DAILY: ("day",),
    WINS: ("all", "week", "month"),
    STREAK: ("current", "all"),
    BEST_RUN: ("all",),
    SCORE: ("all", "week", "month"),
}
ALL_TIME_WINS = f"{WINS}/all/"
DATED_PERIODS = ("day", "week", "month")  # those whose past boards can be asked for


def boards_of(game: Game) -> list[str]:
    return [DAILY, WINS, STREAK, *records_of(game)]


def records_of(game: Game) -> list[str]:
    """The boards that hold each player's best win, by the result's field of the same name."""
    return [board for board, has in ((BEST_RUN, game.rules.counts_runs), (SCORE, keeps_score(game.rules))) if has]


def first_day(period: str, day: date) -> date | None:
    """Where the period that holds the day starts. A week starts on Monday."""
    if period == "week":
        return day - timedelta(days=day.weekday())
    if period == "month":
        return day.replace(day=1)
    return None if period == "all" else day


def day_in_period_before(period: str, day: date) -> date | None:
    """The last day of the week or month before the one that holds the day. None for any other period."""
    first = first_day(period, day) if period in ("week", "month") else None
    return first - timedelta(days=1) if first and first > date.min else None


def prefix(slug: str, *, face_up: bool) -> str:
    return f"{slug}/{'face-up' if face_up else 'classic'}/"


def suffix(board: str, period: str, day: date) -> str:
    return f"{board}/{period}/{first_day(period, day) or ''}"
