"""Deleting an account: a short transaction closes it, and its rows are then erased in batches."""

import contextlib
import logging
import secrets
from functools import partial

from django.db import OperationalError, transaction
from django.utils import timezone

from accounts.models import User
from accounts.redis import queue_task
from accounts.services import display_names, setbacks
from accounts.services.account_data import account_data

BATCHES_BEFORE_REPLY = 2

# The one record of a deletion that a restore cannot undo, so it is written at any LOG_LEVEL.
_log = logging.getLogger("solitaire.deletions")
_log.setLevel(logging.INFO)


def close(user: User) -> None:
    """Take the locked account off the boards, end its sign-ins, and free its name, address and identities."""
    user.is_active = False
    user.save(update_fields=["is_active"])
    account_data().account_deleted(user)
    user.set_username(f"deleted#{secrets.token_hex(8)}")  # no name that a player can take holds a #
    display_names.clear(user)
    user.set_email("")
    user.set_unusable_password()
    user.client_data, user.banned_until, user.kept_until, user.closed_at = "{}", None, None, timezone.now()
    user.save()
    transaction.on_commit(partial(_log.info, "account deleted", extra={"deleted_player_id": user.player_id}))


def erase_soon(user: User) -> None:
    """Erase a small closed account now, and leave the rest of a large one to the worker."""
    # The account is closed already, so a database that is busy now must not make the deletion look failed.
    with contextlib.suppress(OperationalError):
        if all(_erase_batch(user.pk) for _ in range(BATCHES_BEFORE_REPLY)):
            queue_task("accounts.tasks.erase_closed_accounts")


def erase_next_batch() -> bool:
    """For the worker. False if there was nothing to erase."""
    with transaction.atomic():
        closed = User.objects.filter(closed_at__isnull=False).exclude(pk__in=setbacks.resting("erasure"))
        user = closed.order_by("closed_at").select_for_update(skip_locked=True, no_key=True).first()
        if user:
            with setbacks.attempt("erasure", user.pk):
                _erase_batch(user.pk)
    return user is not None


@transaction.atomic
def _erase_batch(user_id: int) -> bool:
    """True if more remains."""
    user = User.objects.select_for_update(no_key=True).filter(pk=user_id, closed_at__isnull=False).first()
    if user is None:
        return False
    if account_data().erase(user):
        return True
    user.delete()
    return False
