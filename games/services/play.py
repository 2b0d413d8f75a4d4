"""Moves, undo, redo and abandon.

A change is worked out with no lock held, and saved only if the version is still the one that it started from.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.services import users
from accounts.sql import fetch_prepared
from games import errors
from games.models import GameSession, Status
from games.rules.events import Event
from games.selectors.sessions import Session, describe, describe_last_change, own_session
from games.selectors.tallies import IDLE_AFTER
from games.services import ending, fair_play, pace, progress, tallies
from games.services.digests import digest
from games.services.referee import Referee

MAX_BATCH = 500
MAX_MOVES = 2000  # in a game, undone ones aside; going through Klondike's whole stock 50 times takes 1,250 at most

_CHANGED_COLUMNS = (
    *("status", "moves", "move_count", "undos", "best_run", "active_ms", "paced_ms", "shown_cards", "shown_places"),
    *("updated_at", "finished_at", "last_request", "previous_move_count"),
)
# Hints, refused batches and dealing the number again change these without a new version, so they are read back.
_SHARED_COLUMNS = ("hints", "ranked", "moves_made", "unshown_plays")
# The version test is what stops two requests from one version both being applied. A game's first move also touches
# the account's lock, so that the purge of guests who never played cannot take a move that was acknowledged.
_SAVE = f"""
    UPDATE games_gamesession
    SET version = version + 1, {", ".join(f"{column} = %({column})s" for column in _CHANGED_COLUMNS)},
        moves_made = moves_made + %(added)s::int, unshown_plays = unshown_plays + %(unshown)s::int,
        move_times = move_times[1:%(move_count)s::int] || array_fill(%(at_ms)s::bigint, ARRAY[%(added)s::int])
    WHERE id = %(id)s AND user_id = %(user_id)s AND version = %(version)s
        AND (moves_made > 0 OR EXISTS (SELECT FROM accounts_user WHERE id = %(user_id)s FOR KEY SHARE))
    RETURNING version, {", ".join(_SHARED_COLUMNS)}
"""


class _Outcome(NamedTuple):
    position: Any
    events: list[Event] | None = None  # None leaves them to be worked out from the stored moves
    unshown: int = 0  # cards that were played before any reply had shown them


class _Overtaken(Exception):
    """Another request has changed the game since it was read."""


def make_moves(user: User, session_id: UUID, version: int, moves: Sequence[str]) -> Session:
    """Play all of the moves, or none."""

    def change(session: GameSession) -> _Outcome:
        rules, before, watched = session.rules, session.position(), fair_play.is_watched(session)
        allows_taps = user.autoplay or "autoplay" not in rules.options
        referee = Referee(rules, before, hides_cards=not session.face_up, allows_taps=allows_taps)
        try:
            referee.play(moves)
            if session.move_count + len(moves) > MAX_MOVES:
                raise errors.TooManyMoves(f"A game may hold at most {MAX_MOVES} moves. Undo some to go on.")
        except (errors.IllegalMove, errors.TooManyMoves):
            if watched and not fair_play.charge_probe(session, before, referee):
                raise _Overtaken from None
            raise
        unshown = fair_play.note_batch(session, before, referee) if watched else 0
        _append(session, referee.played)
        return _auto_complete(user, session, _Outcome(referee.position, referee.events, unshown))

    return _apply(user, session_id, version, ("moves", *moves), change)


def undo(user: User, session_id: UUID, version: int, steps: int) -> Session:
    def change(session: GameSession) -> _Outcome:
        if steps > session.move_count:
            raise errors.NothingToUndo(f"Cannot undo {steps}: the game has {session.move_count} moves.")
        session.move_count -= steps
        session.undos += steps
        return _Outcome(session.position())

    return _apply(user, session_id, version, ("undo", steps), change)


def redo(user: User, session_id: UUID, version: int, steps: int) -> Session:
    def change(session: GameSession) -> _Outcome:
        undone = len(session.undone_moves)
        if steps > undone:
            raise errors.NothingToRedo(f"Cannot redo {steps}: there are {undone} undone moves.")
        session.move_count += steps
        return _auto_complete(user, session, _Outcome(session.position()))

    return _apply(user, session_id, version, ("redo", steps), change)


def abandon(user: User, session_id: UUID, version: int) -> Session:
    def change(session: GameSession) -> _Outcome:
        session.status = Status.ABANDONED
        return _Outcome(session.position())

    return _apply(user, session_id, version, ("abandon",), change)


def _append(session: GameSession, moves: list[str]) -> None:
    session.moves = " ".join(session.standing_moves + moves)
    session.move_count += len(moves)


def _auto_complete(user: User, session: GameSession, outcome: _Outcome) -> _Outcome:
    """Runs after a whole batch, so that a batch may also play the last cards itself."""
    rest = session.rules.finishing_moves(outcome.position) if user.auto_complete else []
    if not rest:
        return outcome
    _append(session, rest)
    return _Outcome(session.position(), None, outcome.unshown)


def _apply(
    user: User, session_id: UUID, version: int, request: tuple[object, ...], change: Callable[[GameSession], _Outcome]
) -> Session:
    this_request = digest(version, *request)
    while True:  # after a lost race the version has moved on, so the second round ends at one of the checks
        session = own_session(user, session_id)
        if session.last_request == this_request:
            return describe_last_change(session)
        if session.version != version:
            detail = f"The game is at version {session.version}, not {version}. Go on from `session`."
            raise errors.StaleVersion(detail, session=describe(session))
        if session.is_over:
            raise errors.GameOver(f"The game is {session.status} and takes no more changes.")
        session.last_request, session.previous_move_count = this_request, session.move_count
        try:
            position, events, unshown = change(session)
            idle_from = session.updated_at + IDLE_AFTER
            _settle(session, position)
            was_idle = session.moves_made > 0 and session.updated_at > idle_from
            if session.is_over or was_idle:
                _save_locked(session, unshown, was_idle=was_idle)
            else:
                _save(session, unshown)
        except _Overtaken:
            continue
        return describe_last_change(session) if events is None else describe(session, position, events)


def _settle(session: GameSession, position: Any) -> None:
    now = timezone.now()
    had_moved = session.version > 0 or session.previous_move_count > 0  # an imported game has moves at version 0
    if had_moved and session.status != Status.ABANDONED:
        pace.add_gap(session, max(0, session.ms_at(now) - session.ms_at(session.updated_at)))
    session.settle(position, now)


def _save(session: GameSession, unshown: int) -> None:
    values = {column: getattr(session, column) for column in (*_CHANGED_COLUMNS, "id", "user_id", "version")}
    values["at_ms"] = session.ms_at(session.updated_at)
    values["added"] = max(0, session.move_count - session.previous_move_count)
    values["unshown"] = unshown
    saved = fetch_prepared(_SAVE, values)
    if saved is None:
        raise _Overtaken
    session.version, session.hints, session.ranked, session.moves_made, session.unshown_plays = saved


@transaction.atomic
def _save_locked(session: GameSession, unshown: int, *, was_idle: bool) -> None:
    # With the account locked, a ban cannot slip between this game's result and its standings.
    player = users.lock(session.user_id)
    if session.is_over:
        progress.hold_contest(session)
    _save(session, unshown)
    if session.is_over:
        ending.game_ended(player, session)
    if was_idle:
        tallies.count_streak_again(player, session)
