"""What happens to a player's games when the account changes. `accounts` calls this module through a setting."""

from typing import TypedDict

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import User
from games.models import GameSession, Result
from games.selectors.sessions import SessionFacts, facts
from games.selectors.stats import ModeStats, stats
from games.services import standings


class ExportedResult(TypedDict):
    ranked: bool
    moves: int
    time_ms: int
    best_run: int
    flagged: bool
    voided: bool


class ExportedSession(SessionFacts):
    """`moves` are those that stand, and `move_times_ms` count from the start of the game."""

    moves: list[str]
    move_times_ms: list[int]
    undone_moves: list[str]
    result: ExportedResult | None


class Export(TypedDict):
    sessions: list[ExportedSession]
    stats: list[ModeStats]


def adopt(guest: User, user: User) -> None:
    # Otherwise one deal could rank twice.
    played_by_both = Exists(user.sessions.filter(game=OuterRef("game"), number=OuterRef("number")))
    guest.results.filter(session__in=guest.sessions.filter(played_by_both)).update(ranked=False, flagged=False)
    guest.sessions.filter(played_by_both).update(ranked=False)
    guest.sessions.update(user=user, idempotency_key="")
    guest.results.update(user=user)
    standings.refresh_all(user)


def account_changed(user: User) -> None:
    standings.refresh_all(user)


def export(user: User) -> Export:
    sessions = user.sessions.select_related("result").order_by("created_at")
    return {"sessions": [_exported(session) for session in sessions], "stats": stats(user)["results"]}


def _exported(session: GameSession) -> ExportedSession:
    result: Result | None = getattr(session, "result", None)
    return {
        **facts(session),
        "moves": session.standing_moves,
        "move_times_ms": session.move_times,
        "undone_moves": session.moves.split()[session.move_count :],
        "result": None if result is None else _exported_result(result),
    }


def _exported_result(result: Result) -> ExportedResult:
    return {
        "ranked": result.ranked,
        "moves": result.moves,
        "time_ms": result.time_ms,
        "best_run": result.best_run,
        "flagged": result.flagged,
        "voided": result.voided,
    }


def without_activity(users: QuerySet[User]) -> QuerySet[User]:
    return users.exclude(Exists(GameSession.objects.filter(user=OuterRef("pk"), moves_made__gt=0)))
