"""Runs of daily wins on consecutive dates."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple, TypedDict

from accounts.models import User
from games import days


class Run(NamedTuple):
    length: int
    last: date

    def is_alive_on(self, day: date) -> bool:
        """It is until a whole day has been missed."""
        return self.last >= day - days.ONE_DAY


class Streak(TypedDict):
    """Ranked daily wins on consecutive dates. `current` falls to 0 when a missed day's board closes."""

    current: int
    best: int


def runs(dates: Iterable[date]) -> list[Run]:
    found: list[Run] = []
    for day in sorted(set(dates)):
        length = found.pop().length if found and found[-1].last == day - days.ONE_DAY else 0
        found.append(Run(length + 1, day))
    return found


def streak(dates: Iterable[date]) -> Streak:
    found = runs(dates)
    alive = found and found[-1].is_alive_on(days.oldest_open_day())
    return {"current": found[-1].length if alive else 0, "best": max((run.length for run in found), default=0)}


def daily_streak(user: User, slug: str) -> Streak:
    """Over both modes, with or without hints."""
    wins = user.results.filter(game=slug, ranked=True, voided=False, date__isnull=False)
    return streak(filter(None, wins.values_list("date", flat=True)))
