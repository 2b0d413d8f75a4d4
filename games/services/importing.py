"""Storing a game that a device played by itself. It counts in its player's statistics, and on no board."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from itertools import pairwise
from uuid import UUID

from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.models import User
from accounts.services import users
from games import errors
from games.models import Deal, DealKind, GameSession, Status
from games.registry import GAMES
from games.rules.protocol import deck_of
from games.selectors.sessions import describe
from games.selectors.tallies import IDLE_AFTER
from games.services import ending, pace, starting, tallies
from games.services.digests import digest
from games.services.play import MAX_MOVES
from games.services.referee import Referee

MAX_IMPORTED_MOVES = 1000  # of a game that does not run long; a real one has under 300
MAX_LONG_IMPORT = MAX_MOVES + 200  # auto complete may add a move for each card to the longest session
CLOCK_ERROR = dt.timedelta(minutes=5)
EARLIEST_START = dt.datetime(2020, 1, 1, tzinfo=dt.UTC)  # before it, the device's clock had never been set
_MILLISECOND = dt.timedelta(milliseconds=1)
_ID_TAKEN = "Another game has this id. Make a new UUID for each game."


@dataclass(frozen=True)
class OfflineGame:
    """`moves` are those that stand, and `move_times_ms` count from `started_at`."""

    id: UUID
    game: str
    number: int
    started_at: dt.datetime
    moves: Sequence[str]
    move_times_ms: Sequence[int]
    face_up: bool = False
    undos: int = 0
    abandoned: bool = False
    label: str = ""

    def fingerprint(self) -> str:
        """Without the label, which only a game's first upload sets."""
        return digest(*astuple(self)[:9])


def import_game(user: User, game: OfflineGame) -> tuple[GameSession, bool]:
    """The session, and whether it is new. A later upload of the same game adds the moves that the first lacked."""
    rules = GAMES[game.game].rules
    # Taps are allowed whatever the setting says now, as it may have been different then.
    referee = Referee(rules, rules.deal(deck_of(rules, game.number)), hides_cards=False, allows_taps=True)
    referee.play(game.moves)
    _check_times(game)
    with transaction.atomic():
        player = users.lock(user.pk)
        # Moves take no account lock, so the row's own is what keeps one from being overwritten.
        session = player.sessions.select_for_update(no_key=True).filter(pk=game.id).first()
        is_new = session is None
        if session is None:
            session = _new_session(player, game)
        elif _adds_to(session, game, referee.played):
            session.version += 1
        else:
            return session, False
        _catch_up(session, game, referee)
        if is_new:
            _insert(player, session)
        else:
            session.save()
        if session.is_over:
            ending.game_ended(player, session)
        if not (is_new and session.is_over) and session.created_at + IDLE_AFTER < timezone.now():
            tallies.count_streak_again(player, session)
    return session, is_new


def _check_times(game: OfflineGame) -> None:
    latest = timezone.now() + CLOCK_ERROR
    if not EARLIEST_START <= game.started_at <= latest:
        when = "in the future" if game.started_at > latest else f"before {EARLIEST_START.year}"
        raise errors.ImpossibleTime(f"started_at is {when}. Check the device's clock.")
    most_ms = (latest - game.started_at) // _MILLISECOND
    for index, (before, at_ms) in enumerate(pairwise([0, *game.move_times_ms])):
        if at_ms < before:
            earlier = "the move before it" if index else "the start"
            raise errors.ImpossibleTime(f"Move {index}, at {at_ms} ms, is earlier than {earlier}.", index=index)
        if at_ms > most_ms:
            raise errors.ImpossibleTime(f"Move {index} is in the future. Times count from started_at.", index=index)


def _new_session(player: User, game: OfflineGame) -> GameSession:
    known = Deal.objects.filter(game=game.game, number=game.number).values_list("difficulty", flat=True)
    return GameSession(
        id=game.id,
        user=player,
        game=game.game,
        deal=DealKind.NUMBER,
        number=game.number,
        face_up=game.face_up,
        difficulty=known.first() or "",
        offline=True,
        label=game.label,
        created_at=game.started_at,
    )


def _adds_to(session: GameSession, game: OfflineGame, moves: list[str]) -> bool:
    """False for a repeat, or for an older upload that arrives late. Refuses one that has gone another way."""
    if not session.offline or (session.game, session.number, session.face_up) != (game.game, game.number, game.face_up):
        raise errors.ImportConflict(_ID_TAKEN, session=describe(session))
    if session.idempotent_request == game.fingerprint():
        return False
    stored = session.standing_moves
    if stored[: len(moves)] == moves:
        return game.abandoned and stored == moves and not session.is_over
    if session.is_over or moves[: len(stored)] != stored:
        raise errors.ImportConflict(session=describe(session))
    return True


def _catch_up(session: GameSession, game: OfflineGame, referee: Referee) -> None:
    # A device whose clock is a little fast has its game moved back, so that nothing stored is in the future.
    length = max(game.move_times_ms, default=0) * _MILLISECOND
    session.created_at = min(session.created_at, timezone.now() - length)
    times = list(session.move_times)
    for at_ms in game.move_times_ms[session.move_count :]:
        previous = times[-1] if times else None
        times.append(max(previous or 0, at_ms))  # stored times may be the server's own, and later
        if previous is not None:
            pace.add_gap(session, times[-1] - previous)
    more_undos = max(0, game.undos - session.undos)
    session.undos += more_undos
    session.moves_made += len(times) - session.move_count + more_undos
    session.moves, session.move_times = " ".join(referee.played), times
    session.move_count = session.previous_move_count = len(times)
    session.last_request, session.idempotent_request = "", game.fingerprint()
    if game.abandoned:
        session.status = Status.ABANDONED
    session.settle(referee.position, session.created_at + max(times, default=0) * _MILLISECOND)


def _insert(player: User, session: GameSession) -> None:
    if not session.is_over:
        starting.check_room(player)
    starting.unrank_scouted(player, session.number)
    try:
        session.save(force_insert=True)
    except IntegrityError:
        raise errors.ImportConflict(_ID_TAKEN) from None
