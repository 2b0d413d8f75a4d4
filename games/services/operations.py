"""What an operator can do. Each action and its log entry are one transaction."""

from datetime import timedelta

from django.contrib.auth.models import Permission
from django.core.exceptions import PermissionDenied
from django.db import models, transaction
from django.utils import timezone

from accounts.http.problems import Invalid, Problem
from accounts.models import User
from accounts.redis import queue_task
from accounts.services import users
from games import days
from games.models import Action, DailyDeal, Deal, GameSession, OperatorAction, Result
from games.models.operations import MAX_REASON_LENGTH
from games.registry import GAMES, Game
from games.rules.shuffle import MAX_DEAL_NUMBER
from games.selectors import supply
from games.services import deals, results

# Covers a slow commit and web servers whose clocks differ: either could deal one day two different dailies.
DAILY_FIXED_AHEAD = timedelta(minutes=1)


class Access(models.TextChoices):
    NONE = "none", "No access"
    VIEWER = "viewer"
    OPERATOR = "operator"
    SUPERUSER = "superuser"


class Refused(Problem):
    status, code, title = 409, "refused", "The action does not apply."


def may_operate(user: User) -> bool:
    return user.is_staff and user.has_perm("games.operate")


def _log(operator: User, action: Action, row: models.Model | None, summary: str, reason: str) -> OperatorAction:
    """Every action ends here, so one without permission or without a reason is rolled back."""
    if not may_operate(operator):
        raise PermissionDenied
    if not 0 < len(reason.strip()) <= MAX_REASON_LENGTH:
        raise Invalid({"reason": [f"Give a reason of at most {MAX_REASON_LENGTH} characters."]})
    return OperatorAction.objects.create(
        operator=operator,
        operator_name=operator.username,
        action=action,
        subject=OperatorAction.subject_of(row) if row else "",
        summary=summary,
        reason=reason.strip(),
    )


# ---- Deals ----


@transaction.atomic
def refill_pool(operator: User, game: str, *, reason: str) -> OperatorAction:
    depth = supply.pool(game).count()
    queue_task("solver_worker.tasks.fill_pool", game)
    summary = f"Asked the worker to fill the {GAMES[game].rules.name} pool, which held {depth:,} deals."
    return _log(operator, Action.REFILL_POOL, None, summary, reason)


def is_replaceable(daily: DailyDeal) -> bool:
    return daily.game in GAMES and daily.date > days.day_of(timezone.now() + DAILY_FIXED_AHEAD)


def replace_daily(operator: User, daily: DailyDeal, *, number: int | None = None, reason: str) -> OperatorAction:
    """With a fresh secret deal, unless a number is given. The log holds neither number."""
    _check_replaceable(daily)
    game = GAMES[daily.game]
    proof = deals.prove_for_daily(game) if number is None else _prove_typed(game, number)
    with transaction.atomic():
        DailyDeal.objects.filter(pk=daily.pk).update(**proof.columns(), created_at=timezone.now())
        # Again, now that the row is locked: midnight may have passed during the search or the wait.
        _check_replaceable(daily)
        source = "a fresh secret deal" if number is None else "a typed number"
        return _log(operator, Action.REPLACE_DAILY, daily, f"Replaced the {daily} with {source}.", reason)


def _check_replaceable(daily: DailyDeal) -> None:
    if not is_replaceable(daily):
        raise Refused(f"The {daily} is fixed. A daily can be replaced until a minute before its day begins.")


def _prove_typed(game: Game, number: int) -> deals.Proof:
    if not deals.SMALLEST_DAILY_NUMBER <= number <= MAX_DEAL_NUMBER:
        fault = f"A daily's number is from {deals.SMALLEST_DAILY_NUMBER} (2^40) to {MAX_DEAL_NUMBER}."
    elif _is_known(number):
        fault = "That number is no secret: it is in the pool, is a daily, or has been looked up or played."
    elif (proof := deals.prove(game, number)) is None:
        fault = "The solver did not prove that deal winnable."
    elif proof.rating.hopeless:
        fault = "That deal is winnable, but hopeless for a player who cannot see the hidden cards."
    else:
        return proof
    raise Invalid({"number": [fault]})


def _is_known(number: int) -> bool:
    """In any game, since a number shuffles the same deck for all of them."""
    tables = (Deal, DailyDeal, GameSession)
    return any(table.objects.filter(game__in=GAMES, number=number).exists() for table in tables)


# ---- Results ----


@transaction.atomic
def void(operator: User, result: Result, *, reason: str) -> OperatorAction:
    result, name = _lock_result(result)
    if result.voided:
        raise Refused(f"The {name} is void already.")
    results.set_voided(result, voided=True)
    return _log(operator, Action.VOID, result, f"Voided the {name}.", reason)


@transaction.atomic
def restore(operator: User, result: Result, *, reason: str) -> OperatorAction:
    result, name = _lock_result(result)
    if not result.voided:
        raise Refused(f"The {name} is not void.")
    results.set_voided(result, voided=False)
    return _log(operator, Action.RESTORE, result, f"Restored the {name}.", reason)


@transaction.atomic
def clear_flag(operator: User, result: Result, *, reason: str) -> OperatorAction:
    result, name = _lock_result(result)
    if not result.flagged:  # another operator may have voided it, which this must not undo
        raise Refused(f"The {name} is not in the queue.")
    results.set_voided(result, voided=False)
    return _log(operator, Action.CLEAR_FLAG, result, f"Accepted the {name}.", reason)


def _lock_result(result: Result) -> tuple[Result, str]:
    """The result as it is now, and its name. Its owner's lock guards it."""
    owner = users.lock(result.user_id)
    return owner.results.get(pk=result.pk), f"{result} of {owner.username}"


# ---- Accounts ----


@transaction.atomic
def ban(operator: User, user: User, *, reason: str) -> OperatorAction:
    user = _lock_account(operator, user)
    if user == operator:
        raise Refused("You cannot ban yourself.")
    if not user.is_active:
        raise Refused(f"{user.username} is banned already.")
    users.set_banned(user, banned=True)
    return _log(operator, Action.BAN, user, f"Banned {user.username}.", reason)


@transaction.atomic
def unban(operator: User, user: User, *, reason: str) -> OperatorAction:
    user = _lock_account(operator, user)
    if user.is_active:
        raise Refused(f"{user.username} is not banned.")
    users.set_banned(user, banned=False)
    return _log(operator, Action.UNBAN, user, f"Lifted the ban on {user.username}.", reason)


@transaction.atomic
def rename(operator: User, user: User, *, username: str, reason: str) -> OperatorAction:
    user = _lock_account(operator, user)
    renamed = users.update_profile(user, username=username, email=None, current_password="")
    if renamed.username == user.username:
        raise Invalid({"username": ["That is the account's name already."]})
    return _log(operator, Action.RENAME, user, f"Renamed {user.username} to {renamed.username}.", reason)


def access_of(user: User) -> Access:
    if not user.is_staff:
        return Access.NONE
    if user.is_superuser:
        return Access.SUPERUSER
    return Access.OPERATOR if user.user_permissions.filter(codename="operate").exists() else Access.VIEWER


@transaction.atomic
def set_access(operator: User, user: User, *, access: str, reason: str) -> OperatorAction:
    if not operator.is_superuser:
        raise PermissionDenied
    user, level = users.lock(user.pk), Access(access)
    if user == operator:
        raise Refused("You cannot change your own access.")
    if user.is_guest:
        raise Refused("A guest has no password, so cannot be staff.")
    summary = f"Changed the access of {user.username} from “{access_of(user).label}” to “{level.label}”."
    user.is_staff, user.is_superuser = level != Access.NONE, level == Access.SUPERUSER
    user.save(update_fields=["is_staff", "is_superuser"])
    pattern = {Access.VIEWER: "^view_", Access.OPERATOR: "^(view_|operate$)"}.get(level)
    ours = Permission.objects.filter(content_type__app_label__in=("accounts", "games"))
    user.user_permissions.set(ours.filter(codename__regex=pattern) if pattern else [])
    return _log(operator, Action.SET_ACCESS, user, summary, reason)


def may_manage(operator: User, user: User) -> bool:
    """A ban or a new name locks staff out, so only a superuser may do that to them."""
    return operator.is_superuser or not user.is_staff


def _lock_account(operator: User, user: User) -> User:
    user = users.lock(user.pk)
    if not may_manage(operator, user):
        raise Refused(f"{user.username} is staff, whom only a superuser can ban or rename.")
    return user
