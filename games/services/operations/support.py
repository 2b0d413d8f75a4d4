"""What an operator does to an account at its owner's request, or about its name."""

import re

from django.db import transaction

from accounts.models import User
from accounts.services import display_names, passwords, reports, users
from games.models import Action, OperatorAction
from games.models.operations import MAX_REASON_LENGTH
from games.selectors import titles
from games.services.operations.log import Draft, authorize
from games.services.operations.permissions import Refused, lock_account


@transaction.atomic
def rename(operator: User, user: User, *, username: str, reason: str) -> OperatorAction:
    """It settles the open reports about the player."""
    log = authorize(operator, Action.RENAME, reason)
    user = lock_account(operator, user)
    renamed = users.rename_by_operator(user, username)
    reports.resolve(user, "renamed")
    return log.write(user, f"Renamed {user.username} to {renamed.username}.")


@transaction.atomic
def remove_display_name(operator: User, user: User, *, reason: str) -> OperatorAction:
    """It settles the open reports about the guest."""
    log = authorize(operator, Action.REMOVE_DISPLAY_NAME, reason)
    user = lock_account(operator, user)
    if not (name := user.display_name):
        raise Refused(f"{user.username} has no display name.")
    display_names.remove(user)
    reports.resolve(user, "display name removed")
    return log.write(user, f"Removed the display name {titles.quoted(name)} of {user.username}.")


@transaction.atomic
def send_reset_link(operator: User, user: User, *, reason: str) -> OperatorAction:
    log = authorize(operator, Action.SEND_RESET_LINK, reason)
    user = lock_account(operator, user)
    passwords.send_reset_link(user)
    return log.write(user, f"Sent {titles.player(user)} a link to reset the password.")


@transaction.atomic
def sign_out(operator: User, user: User, *, reason: str) -> OperatorAction:
    log = authorize(operator, Action.SIGN_OUT, reason)
    user = lock_account(operator, user)
    if user.is_guest:
        raise Refused("A guest has no other way to sign in, and would lose its games.")
    users.sign_out_everywhere(user)
    return log.write(user, f"Signed {titles.player(user)} out everywhere.")


@transaction.atomic
def allow_export(operator: User, user: User, *, reason: str) -> OperatorAction:
    """Logs the export. The caller streams the data after the commit, so that no lock is held meanwhile."""
    log = authorize(operator, Action.EXPORT, reason)
    user = lock_account(operator, user)
    return log.write(user, f"Exported the data of {titles.player(user)}.")


@transaction.atomic
def delete_account(operator: User, user: User, *, reason: str) -> OperatorAction:
    """The entry outlives the account, so it holds the account's id and none of its names."""
    log = authorize(operator, Action.DELETE_ACCOUNT, reason)
    user = lock_account(operator, user)
    if user.is_staff:
        raise Refused(f"{user.username} is staff. Set the account's access to “No access” first.")
    log = Draft(operator, log.action, _without_names(log.reason, user))
    summary = f"Deleted account {user.pk}."
    users.delete(user)
    return log.write(None, summary)


def _without_names(text: str, user: User) -> str:
    former = user.former_names.values_list("name", flat=True)
    names = filter(None, [user.email, user.username, user.display_name, *former])
    any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)({any_name})(?!\w)", "[erased]", text, flags=re.IGNORECASE)[:MAX_REASON_LENGTH]
