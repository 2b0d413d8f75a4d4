"""The daily deal from a player's side: one day's status, and a month of them."""

import calendar
import datetime as dt
from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, TypeAlias, TypedDict
from uuid import UUID

from accounts.http.problems import NotFound
from accounts.models import User
from games import days
from games.counting import counts_for_its_board
from games.models import DailyDeal, GameSession, Status
from games.selectors.shapes import GameSlug
from games.selectors.streaks import Streak, daily_streak

DailyStatus: TypeAlias = Annotated[str, Literal["not_started", "playing", "stuck", "won", "abandoned"]]


class CalendarDay(TypedDict):
    """My best attempt at one daily. `ranked` is true if it counts, or can still count, for the board and the streak."""

    date: dt.date
    status: DailyStatus
    session: UUID | None
    ranked: bool


class Daily(CalendarDay):
    """`number` is null until the board closes. `next_reset` is when today ends, whichever date was asked for.

    `par` is the fewest moves known to win with every card known, and null until the worker has searched.
    """

    game: GameSlug
    number: int | None
    par: int | None
    par_proved: bool
    open: bool
    closes_at: dt.datetime
    next_reset: dt.datetime
    streak: Streak


class Calendar(TypedDict):
    """The days of the month that have had a daily, up to today."""

    game: GameSlug
    month: str
    today: dt.date
    days: list[CalendarDay]
    streak: Streak


def stored_daily(slug: str, day: dt.date) -> DailyDeal | None:
    """The day's deal. Raises NotFound, but gives None for today, whose deal can still be proved on the spot."""
    today = days.today()
    if day > today:
        raise NotFound(f"The daily of {day} is not out yet.")
    deal = DailyDeal.objects.filter(game=slug, date=day).first()
    if deal is None and day < today:
        raise NotFound(f"There was no daily on {day}.")
    return deal


def daily(slug: str, day: dt.date, viewer: User | None) -> Daily:
    return _described(slug, stored_daily(slug, day), _my_days(slug, [day], viewer)[0], viewer)


def todays(slugs: Sequence[str], viewer: User) -> dict[str, Daily]:
    """`daily` for several games, with two queries between them."""
    today = days.today()
    deals = {deal.game: deal for deal in DailyDeal.objects.filter(game__in=slugs, date=today)}
    attempts = list(_attempts(viewer, slugs, [today]))
    mine = {slug: _by_day([today], (one for one in attempts if one.game == slug))[0] for slug in slugs}
    return {slug: _described(slug, deals.get(slug), mine[slug], viewer) for slug in slugs}


def _described(slug: str, deal: DailyDeal | None, mine: CalendarDay, viewer: User | None) -> Daily:
    is_open = days.is_open(mine["date"])
    return {
        "game": slug,
        **mine,
        "number": deal.number if deal and not is_open else None,
        "par": deal.par if deal else None,
        "par_proved": deal.par_proved if deal else False,
        "open": is_open,
        "closes_at": days.closes_at(mine["date"]),
        "next_reset": days.ends_at(days.today()),
        "streak": _streak(slug, viewer),
    }


def month(slug: str, first: dt.date, viewer: User | None) -> Calendar:
    today = days.today()
    last = min(today, first.replace(day=calendar.monthrange(first.year, first.month)[1]))
    dates = set(DailyDeal.objects.filter(game=slug, date__range=(first, last)).values_list("date", flat=True))
    if first <= today <= last:
        dates.add(today)
    return {
        "game": slug,
        "month": first.isoformat()[:7],
        "today": today,
        "days": _my_days(slug, sorted(dates), viewer),
        "streak": _streak(slug, viewer),
    }


def _streak(slug: str, viewer: User | None) -> Streak:
    return daily_streak(viewer, slug) if viewer else {"current": 0, "best": 0}


def _my_days(slug: str, dates: list[dt.date], viewer: User | None) -> list[CalendarDay]:
    return _by_day(dates, _attempts(viewer, [slug], dates) if viewer else ())


def _attempts(viewer: User, slugs: Sequence[str], dates: list[dt.date]) -> Iterable[GameSession]:
    found = viewer.sessions.filter(game__in=slugs, date__in=dates, practice=False).select_related("result")
    return found.defer("moves", "move_times", "hint_line").order_by("created_at")


def _by_day(dates: list[dt.date], attempts: Iterable[GameSession]) -> list[CalendarDay]:
    found: dict[dt.date | None, CalendarDay] = {
        day: {"date": day, "status": "not_started", "session": None, "ranked": False} for day in dates
    }
    for attempt in attempts:
        day = found[attempt.date]
        if day["status"] != Status.WON:  # the first win stands; until then, the latest attempt
            day.update({"status": attempt.status, "session": attempt.id, "ranked": counts_for_its_board(attempt)})
    return list(found.values())
