"""Recording a win, and voiding it."""

from django.db import transaction

from accounts.models import User
from accounts.services import users
from games import days
from games.models import GameSession, Result
from games.services import standings

# Quicker than this over a whole game is beyond a person, even though auto complete plays the last cards at once.
FASTEST_PLAUSIBLE_MS_A_MOVE = 200


def record(winner: User, session: GameSession) -> None:
    """Call this in the transaction of the winning move, with the winner locked."""
    finished_at = session.updated_at
    ranked = session.ranked and (session.date is None or finished_at < days.closes_at(session.date))
    on_a_board = ranked and (session.date is not None or not session.hints)
    time_ms = session.ms_at(finished_at)
    Result.objects.create(
        session=session,
        user=winner,
        game=session.game,
        face_up=session.face_up,
        date=session.date,
        ranked=ranked,
        hints=session.hints,
        undos=session.undos,
        moves=session.moves_made,
        time_ms=time_ms,
        best_run=session.best_run,
        finished_at=finished_at,
        flagged=on_a_board and time_ms < FASTEST_PLAUSIBLE_MS_A_MOVE * session.move_count,
    )
    if on_a_board:
        standings.refresh(winner, session.game, face_up=session.face_up)


@transaction.atomic
def set_voided(result: Result, *, voided: bool) -> None:
    """Void or restore a result. Either way it leaves the queue of flagged ones."""
    owner = users.lock(result.user_id)
    Result.objects.filter(pk=result.pk).update(voided=voided, flagged=False)
    standings.refresh(owner, result.game, face_up=result.face_up)
