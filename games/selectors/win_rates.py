"""How often people win, from the worker's counts."""

from typing import NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery, Sum
from django.db.models.functions import JSONObject

from games.analysis import Difficulty
from games.models import DailyDeal
from games.models.operations import WinRate
from games.offer import offered
from games.selectors.dashboard import chart_days


class Tally(NamedTuple):
    attempts: int = 0
    wins: int = 0
    unaided_wins: int = 0


def of_bands() -> dict[str, list[Tally]]:
    """By game name, easiest band first, over the days of the chart. Classic games, and no daily or contest."""
    recent = WinRate.objects.filter(date__gte=chart_days()[0], face_up=False).values_list("game", "kind")
    sums = recent.annotate(Sum("attempts"), Sum("wins"), Sum("unaided_wins"))
    found = {(slug, kind): Tally(*figures) for slug, kind, *figures in sums}
    return {
        game.rules.name: [found.get((slug, band.value), Tally()) for band in Difficulty]
        for slug, game in offered().items()
    }


def with_tallies(dailies: QuerySet[DailyDeal]) -> QuerySet[DailyDeal]:
    """Adds `classic` and `played_face_up`: each {attempts, wins}, or None until the worker has counted the day."""

    def tally(face_up: bool) -> Subquery:
        rows = WinRate.objects.filter(date=OuterRef("date"), game=OuterRef("game"), face_up=face_up, kind=WinRate.DAILY)
        return Subquery(rows.values(tally=JSONObject(attempts="attempts", wins="wins")))

    return dailies.annotate(classic=tally(face_up=False), played_face_up=tally(face_up=True))
