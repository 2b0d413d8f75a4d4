"""Hints and reviews. No search here runs inside a transaction."""

from typing import TypedDict
from uuid import UUID

from django.db import connection

from accounts.models import User
from games import analysis, errors
from games.analysis import Advice, Verdict
from games.metrics import SOLVER_SECONDS
from games.models import DailyDeal, Deal, GameSession
from games.registry import GAMES
from games.selectors.sessions import own_session
from games.selectors.shapes import VerdictName

# Counted only while the game is open, so a hint cannot arrive after a win that was recorded without it.
_COUNT_HINT = """
    UPDATE games_gamesession SET hints = hints + 1, hint_line = coalesce(nullif(%s, ''), hint_line)
    WHERE id = %s AND finished_at IS NULL RETURNING hints
"""


class Hint(TypedDict):
    """Advice for the position at `version`. `move` is null if no move is of any use.

    `verdict` is null when the hint uses only visible cards. In a lost position `undo_to_winnable` is the fewest undos
    that bring back a winnable game, or null if the deal never was. `hints` is the game's count, this one included.
    """

    move: str | None
    verdict: VerdictName | None
    undo_to_winnable: int | None
    version: int
    hints: int


class Mistake(TypedDict):
    """The move that lost a winnable game, by its index in the replay, and one that would have kept the win."""

    index: int
    move: str
    better_move: str | None


class Review(TypedDict):
    """`deal_verdict` is of the first position and `verdict` of the last, both with every card known."""

    deal_verdict: VerdictName
    verdict: VerdictName
    losing_move: Mistake | None


def hint(user: User, session_id: UUID) -> Hint:
    session = own_session(user, session_id)
    if session.is_over:
        raise errors.GameOver(f"The game is {session.status}, so there is nothing to hint at.")
    advice = _advise(session) if session.rules.hint_sees_hidden_cards or session.face_up else None
    line = advice.line if advice else []
    with connection.cursor() as cursor:
        cursor.execute(_COUNT_HINT, [" ".join(session.standing_moves + line) if line else "", session.id])
        counted = cursor.fetchone()
    if counted is None:
        raise errors.GameOver
    return {
        "move": line[0] if line else session.rules.suggest(session.position()),
        "verdict": advice.verdict if advice else None,
        "undo_to_winnable": advice.undo_to_winnable if advice else None,
        "version": session.version,
        "hints": counted[0],
    }


def _advise(session: GameSession) -> Advice:
    played = session.standing_moves
    known = (session.hint_line or _stored_line(session)).split()
    if known and known[: len(played)] == played:
        return Advice(Verdict.WINNABLE, known[len(played) :], None)
    with SOLVER_SECONDS.labels(session.game, "hint").time():
        return analysis.advise(GAMES[session.game], session.number, played)


def _stored_line(session: GameSession) -> str:
    stored = DailyDeal.objects.filter(date=session.date) if session.date else Deal.objects.all()
    return stored.filter(game=session.game, number=session.number).values_list("line", flat=True).first() or ""


def review(user: User, session_id: UUID) -> Review:
    session = own_session(user, session_id)
    if not session.is_over:
        raise errors.GameNotOver
    if session.is_secret:
        raise errors.DailyStillOpen
    moves = session.standing_moves
    with SOLVER_SECONDS.labels(session.game, "review").time():
        found = analysis.review(GAMES[session.game], session.number, moves)
    mistake: Mistake | None = None
    if found.losing_index is not None:
        mistake = {"index": found.losing_index, "move": moves[found.losing_index], "better_move": found.better_move}
    return {"deal_verdict": found.deal_verdict, "verdict": found.verdict, "losing_move": mistake}
