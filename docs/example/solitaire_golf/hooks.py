from collections.abc import Mapping
from typing import Any

from accounts.models import User
from solitaire_golf.achievements import GOALS
from solitaire_golf.models import Achievement


def game_ended(player: User, game: Mapping[str, Any]) -> None:
    if game["won"]:
        earned = [Achievement(player=player, name=name) for name, goal in GOALS.items() if goal.is_met_by(game)]
        Achievement.objects.bulk_create(earned, ignore_conflicts=True)
