"""Achievements follow a merge and an export. A deletion takes them by cascade."""

from typing import TypedDict

from accounts.models import User
from solitaire_golf import achievements
from solitaire_golf.models import Achievement

MODELS = (Achievement,)


class Export(TypedDict):
    achievements: list[achievements.PlayerAchievement]


def export(user: User) -> Export:
    return {"achievements": achievements.of_player(user)}


def adopt(guest: User, user: User) -> None:
    """If both have earned one, the earlier time stands."""
    for theirs in Achievement.objects.filter(player=guest):
        ours, _ = Achievement.objects.get_or_create(player=user, name=theirs.name)
        ours.earned_at = min(ours.earned_at, theirs.earned_at)
        ours.save()
