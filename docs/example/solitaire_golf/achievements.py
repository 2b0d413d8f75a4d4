"""The achievements that there are, and those that a player has."""

from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any, NamedTuple, TypedDict

from accounts.models import User
from solitaire_golf.models import Achievement


class Goal(NamedTuple):
    title: str
    is_met_by: Callable[[Mapping[str, Any]], bool]  # given a game that was won


GOALS = {
    "first_win": Goal("Win any game", lambda game: True),
    "daily_win": Goal("Win a daily", lambda game: game["deal"] == "daily" and not game["practice"]),
    "under_par": Goal("Score 37 at Golf", lambda game: game["game"] == "golf" and game["score"] >= 37),
}


class PlayerAchievement(TypedDict):
    """`earned_at` is null until it is earned."""

    name: str
    title: str
    earned_at: datetime | None


def of_player(player: User) -> list[PlayerAchievement]:
    earned = dict(Achievement.objects.filter(player=player).values_list("name", "earned_at"))
    return [{"name": name, "title": goal.title, "earned_at": earned.get(name)} for name, goal in GOALS.items()]
