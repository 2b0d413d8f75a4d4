"""The log as a player's data. `accounts` calls this module through the ACCOUNT_DATA setting.

A deletion leaves who did what and when, so that operators stay accountable. It erases to whom and why.
"""

from datetime import datetime
from typing import TypedDict

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import User
from games.models import FlaggedResult, OperatorAction

MODELS = [OperatorAction, FlaggedResult]  # the second is only a view of results

ERASED_SUMMARY = "About an account that has been deleted."
ERASED_REASON = "Erased with the account."


class ExportedAction(TypedDict):
    """What an operator did to the account or to one of its results."""

    action: str
    created_at: datetime


class Export(TypedDict):
    operator_actions: list[ExportedAction]


def export(user: User) -> Export:
    """Without the operator's name and reason, which may name others, such as those who reported the player."""
    entries = OperatorAction.objects.filter(player=user).order_by("pk").values_list("action", "created_at")
    return {"operator_actions": [{"action": action, "created_at": moment} for action, moment in entries]}


def adopt(guest: User, user: User) -> None:
    entries = OperatorAction.objects.filter(player=guest)
    entries.filter(subject=OperatorAction.subject_of(guest)).update(subject=OperatorAction.subject_of(user))
    entries.update(player=user)


def account_deleted(user: User) -> None:
    OperatorAction.objects.filter(player=user).update(
        player=None, subject="", summary=ERASED_SUMMARY, reason=ERASED_REASON
    )


def without_activity(users: QuerySet[User]) -> QuerySet[User]:
    """The purge removes an idle guest without `account_deleted`, which would leave its names in the log."""
    return users.exclude(Exists(OperatorAction.objects.filter(player=OuterRef("pk"))))
