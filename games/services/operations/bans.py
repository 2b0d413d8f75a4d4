"""Banning an account, and letting it back."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.services import bans, reports
from games.models import Action, OperatorAction
from games.selectors import titles
from games.services.operations.log import authorize
from games.services.operations.permissions import Refused, lock_account


@transaction.atomic
def ban(operator: User, user: User, *, days: int | None = None, reason: str) -> OperatorAction:
    """For good, unless `days` is given. It settles the open reports about the player."""
    log = authorize(operator, Action.BAN, reason)
    user = lock_account(operator, user)
    if user == operator:
        raise Refused("You cannot ban yourself.")
    if not user.is_active:
        raise Refused(f"{titles.player(user)} is banned already.")
    until = timezone.now() + timedelta(days=days) if days else None
    bans.ban(user, until)
    reports.resolve(user, "banned")
    return log.write(user, f"Banned {titles.player(user)}" + (f" until {until:%Y-%m-%d %H:%M} UTC." if until else "."))


@transaction.atomic
def unban(operator: User, user: User, *, reason: str) -> OperatorAction:
    log = authorize(operator, Action.UNBAN, reason)
    user = lock_account(operator, user)
    if user.is_active:
        raise Refused(f"{titles.player(user)} is not banned.")
    bans.lift(user)
    return log.write(user, f"Lifted the ban on {titles.player(user)}.")
