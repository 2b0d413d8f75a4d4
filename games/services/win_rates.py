"""Counting how often people win each daily, and deals of each difficulty."""

import time
from datetime import date, datetime, timedelta
from itertools import product

from django.db.models import Case, Count, F, Max, Min, Q, Sum, Value, When
from django.utils import timezone

from games import competition, counting, days
from games.analysis import Difficulty
from games.models import GameSession
from games.models.operations import WinRate
from games.registry import GAMES

LATE_COMMITS = timedelta(minutes=1)
# A closed day is counted once more, for the games that were finished and the results that were judged since.
LAST_COUNT_AFTER = timedelta(days=7)
_FIGURES = ("attempts", "wins", "unaided_wins")


def count_due_days(seconds: float, rest_a_game: timedelta) -> None:
    """Newest first, back to the day of the first game dealt here, until the time is up."""
    deadline, today = time.monotonic() + seconds, days.today()
    # An imported game is never ranked, and its date is whatever the device says.
    first_game = GameSession.objects.filter(offline=False).aggregate(moment=Min("created_at"))["moment"]
    counts = WinRate.objects.values_list("date").annotate(Max("counted_at"), Sum("attempts"))
    counted = {day: (moment, attempts * rest_a_game) for day, moment, attempts in counts}
    first_day = days.day_of(first_game) if first_game else today + days.ONE_DAY
    if empty_days := [day for day, _, attempts in counts if day < first_day and not attempts]:
        WinRate.objects.filter(date__in=empty_days).delete()  # each run would read them again
    for back in range((today - first_day).days + 1):
        day = today - back * days.ONE_DAY
        if day not in counted or _is_due(day, *counted[day]):
            _count(day)
            if time.monotonic() > deadline:
                return


def _is_due(day: date, counted_at: datetime, rest: timedelta) -> bool:
    closed, now = days.closes_at(day) + LATE_COMMITS, timezone.now()
    if counted_at < closed:
        return now >= counted_at + rest
    return counted_at < closed + LAST_COUNT_AFTER <= now


def _count(day: date) -> None:
    """First attempts with at least one move. An untouched deal says nothing of how hard it is."""
    now, start, close = timezone.now(), days.starts_at(day), days.closes_at(day)
    rated_deal = Q(created_at__lt=days.ends_at(day)) & ~competition.entries() & ~Q(difficulty="")
    attempts = GameSession.objects.filter(
        Q(date=day) | rated_deal, created_at__gte=start, created_at__lt=close, ranked=True, moves_made__gt=0
    )
    won = counting.counted("result__")
    tallies = (
        attempts.annotate(kind=Case(When(date=day, then=Value(WinRate.DAILY)), default=F("difficulty")))
        .values_list("game", "face_up", "kind")
        .annotate(Count("pk"), wins=Count("pk", filter=won), unaided=Count("pk", filter=won & Q(hints=0, undos=0)))
    )
    found = {tuple(tally[:3]): tally[3:] for tally in tallies}
    # A row for every kind, so that a day with no play is known to be counted.
    rows, games = [], sorted({*GAMES, *(game for game, _, _ in found)})  # one may have been removed since
    for game, face_up, kind in product(games, (False, True), (WinRate.DAILY, *(band.value for band in Difficulty))):
        figures = dict(zip(_FIGURES, found.get((game, face_up, kind), (0, 0, 0)), strict=True))
        rows.append(WinRate(date=day, game=game, face_up=face_up, kind=kind, counted_at=now, **figures))
    key = ["date", "game", "face_up", "kind"]
    WinRate.objects.bulk_create(rows, update_conflicts=True, unique_fields=key, update_fields=[*_FIGURES, "counted_at"])
