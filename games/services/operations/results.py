"""Judging results."""

from django.db import transaction

from accounts.models import User
from accounts.services import reports
from games.models import Action, OperatorAction, Result
from games.selectors import titles
from games.services import results
from games.services.operations.log import authorize
from games.services.operations.permissions import Refused, lock_account


@transaction.atomic
def void(operator: User, result: Result, *, reason: str) -> OperatorAction:
    log = authorize(operator, Action.VOID, reason)
    result = _lock(operator, result)
    if result.voided:
        raise Refused(f"The {titles.result(result)} is void already.")
    results.set_voided(result, voided=True)
    return log.write(result, f"Voided the {titles.result(result)}.", player=result.user)


@transaction.atomic
def restore(operator: User, result: Result, *, reason: str) -> OperatorAction:
    log = authorize(operator, Action.RESTORE, reason)
    result = _lock(operator, result)
    if not result.voided:
        raise Refused(f"The {titles.result(result)} is not void.")
    results.set_voided(result, voided=False)
    return log.write(result, f"Restored the {titles.result(result)}.", player=result.user)


@transaction.atomic
def clear_flag(operator: User, result: Result, *, reason: str) -> OperatorAction:
    log = authorize(operator, Action.CLEAR_FLAG, reason)
    result = _lock(operator, result)
    if not result.flagged:  # another operator may have voided it, which this must not undo
        raise Refused(f"The {titles.result(result)} is not in the queue.")
    results.set_voided(result, voided=False)
    return log.write(result, f"Accepted the {titles.result(result)}.", player=result.user)


@transaction.atomic
def void_all(operator: User, user: User, *, reason: str) -> OperatorAction:
    """It settles the open reports about the player."""
    log = authorize(operator, Action.VOID_ALL, reason)
    user = lock_account(operator, user)
    if not (count := results.void_all(user)):
        raise Refused(f"{titles.player(user)} has no result to void.")
    reports.resolve(user, "results voided")
    return log.write(user, f"Voided {count:,} result{'s' * (count != 1)} of {titles.player(user)}.")


def _lock(operator: User, result: Result) -> Result:
    """The result as it is now, if this operator may judge its owner, whose lock guards it."""
    current = lock_account(operator, User(pk=result.user_id)).results.filter(pk=result.pk).first()
    if current is None:
        raise Refused("That result has just been deleted, or has moved to another account.")
    return current
