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
from games.rules import protocol
from games.rules.events import Event, shows_a_card
from games.selectors.sessions import Session, describe, describe_last_change, own_session
from games.services import results
from games.services.digests import digest

MAX_BATCH = 500
MAX_MOVES = 2000  # that stand; only hopping a King to and fro gets near it

_CHANGED_COLUMNS = (
    *("status", "moves", "move_count", "moves_made", "undos", "best_run"),
    *("updated_at", "finished_at", "last_request", "previous_move_count"),
)
# The version test is what stops two requests from one version both being applied.
_SAVE = f"""
    UPDATE games_gamesession
    SET version = version + 1, {", ".join(f"{column} = %({column})s" for column in _CHANGED_COLUMNS)},
        move_times = move_times[1:%(move_count)s::int] || array_fill(%(at_ms)s::bigint, ARRAY[%(added)s::int])
    WHERE id = %(id)s AND user_id = %(user_id)s AND version = %(version)s
    RETURNING version, hints
"""


class _Outcome(NamedTuple):
    position: Any
    events: list[Event] | None = None  # None leaves them to be worked out from the stored moves


def make_moves(user: User, session_id: UUID, version: int, moves: Sequence[str]) -> Session:
    """Play all of the moves, or none."""

    def change(session: GameSession) -> _Outcome:
        _check_notation(session.rules, moves)
        position = session.position()
        played: list[str] = []
        events: list[Event] = []
        blind = False
        for index, move in enumerate(moves):
            played.append(_resolve(user, session.rules, position, move, index, blind=blind))
            happened = session.rules.events(position, played[-1])
            blind = blind or (not session.face_up and shows_a_card(happened))
            events += happened
            position = session.rules.apply(position, played[-1])
        if session.move_count + len(played) > MAX_MOVES:
            raise errors.TooManyMoves(f"A game may hold at most {MAX_MOVES} moves. Undo some to go on.")
        _append(session, played)
        return _auto_complete(user, session, _Outcome(position, events))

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
        undone = len(session.moves.split()) - session.move_count
        if steps > undone:
            raise errors.NothingToRedo(f"Cannot redo {steps}: there are {undone} undone moves.")
        session.move_count += steps
        session.moves_made += steps
        return _auto_complete(user, session, _Outcome(session.position()))

    return _apply(user, session_id, version, ("redo", steps), change)


def abandon(user: User, session_id: UUID, version: int) -> Session:
    def change(session: GameSession) -> _Outcome:
        session.status = Status.ABANDONED
        return _Outcome(session.position())

    return _apply(user, session_id, version, ("abandon",), change)


def _check_notation(rules: protocol.Rules[Any], moves: Sequence[str]) -> None:
    for index, move in enumerate(moves):
        if not rules.notation.fullmatch(move):
            cause = f"Item {index}: {move[:20]!r} is not a {rules.name} move. Write {rules.notation_help}."
            raise errors.MalformedMove({"moves": [cause]}, index=index)


def _resolve(user: User, rules: protocol.Rules[Any], position: Any, move: str, index: int, *, blind: bool) -> str:
    """`blind` says that earlier moves of the batch have turned cards which the player has not been shown."""
    try:
        if rules.is_won(position):
            raise protocol.IllegalMove("game_won", "The move before this one wins the game.")
        if protocol.is_tap(move) and "autoplay" in rules.options and not user.autoplay:
            raise protocol.IllegalMove("autoplay_off", f"The setting autoplay is off, so {move} needs a target.")
        return _resolve_blind(rules, position, move) if blind else rules.resolve(position, move)
    except protocol.IllegalMove as refusal:
        raise errors.IllegalMove(str(refusal), index=index, move=move, rule=refusal.rule) from None


def _resolve_blind(rules: protocol.Rules[Any], position: Any, move: str) -> str:
    """A refusal hides the turned cards again, and the rule's own name and message would give them away."""
    try:
        return rules.resolve(position, move)
    except protocol.IllegalMove:
        if move == protocol.DRAW:  # depends only on the size of the stock
            raise
        cause = f"{move} is not legal once the moves before it have turned new cards. Send those first to see why."
        raise protocol.IllegalMove("after_hidden_card", cause) from None


def _append(session: GameSession, moves: list[str]) -> None:
    session.moves = " ".join(session.standing_moves + moves)
    session.move_count += len(moves)
    session.moves_made += len(moves)


def _auto_complete(user: User, session: GameSession, outcome: _Outcome) -> _Outcome:
    """Runs after a whole batch, so that a batch may also play the last cards itself."""
    rest = session.rules.finishing_moves(outcome.position) if user.auto_complete else []
    if not rest:
        return outcome
    _append(session, rest)
    return _Outcome(session.position())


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
        position, events = change(session)
        _settle(session, position)
        if _save_win(session) if session.status == Status.WON else _save(session):
            return describe_last_change(session) if events is None else describe(session, position, events)


def _settle(session: GameSession, position: Any) -> None:
    """The one place where a game ends."""
    rules = session.rules
    if session.status != Status.ABANDONED:
        stuck_or_not = Status.STUCK if rules.is_stuck(position) else Status.PLAYING
        session.status = Status.WON if rules.is_won(position) else stuck_or_not
    session.best_run = rules.best_run(position)
    session.updated_at = timezone.now()
    if session.status in (Status.WON, Status.ABANDONED):
        session.finished_at = session.updated_at


def _save(session: GameSession) -> bool:
    values = {column: getattr(session, column) for column in (*_CHANGED_COLUMNS, "id", "user_id", "version")}
    values["at_ms"] = session.ms_at(session.updated_at)
    values["added"] = max(0, session.move_count - session.previous_move_count)
    if saved := fetch_prepared(_SAVE, values):
        session.version, session.hints = saved  # a hint may have been counted since the read
    return bool(saved)


@transaction.atomic
def _save_win(session: GameSession) -> bool:
    # With the account locked, a ban cannot slip between this result and its standings.
    winner = users.lock(session.user_id)
    saved = _save(session)
    if saved:
        results.record(winner, session)
    return saved
