"""Calls packages' code when a game ends.

A hook runs after the game's transaction has committed, so nothing that it does, or fails to do, can take a win back.
"""

import logging
from collections.abc import Callable, Mapping
from functools import partial
from types import MappingProxyType
from typing import Any, TypeAlias

from django.db import transaction

from accounts.models import User
from games.models import GameSession

Hook: TypeAlias = Callable[[User, Mapping[str, Any]], object]

GAME_ENDED: list[Hook] = []

_logger = logging.getLogger(__name__)


def game_ended(game: Mapping[str, Any]) -> None:
    """`game` is the `session` of the feed's event."""
    for hook in GAME_ENDED:
        transaction.on_commit(partial(_run, hook, MappingProxyType(game)))


def _run(hook: Hook, game: Mapping[str, Any]) -> None:
    try:
        with transaction.atomic():
            if player := _lock_player(game["id"]):
                hook(player, game)
    except (Exception, SystemExit):
        _logger.exception("The hook in %s failed for the game %s.", hook.__module__, game["id"])


def _lock_player(session_id: str) -> User | None:
    """Whoever has the game now: a guest may just have signed in to an account. None if the account is deleted."""
    owner = GameSession.objects.filter(pk=session_id).values("user")
    player = User.objects.present().select_for_update(no_key=True).filter(pk__in=owner)
    return player.first() or player.first()  # the first finds no one if it had to wait for that sign-in
