"""A game session as its player may see it. Every reply about a session is built here, from the rules' view."""

import datetime as dt
from collections.abc import Iterable
from typing import Any, TypedDict
from uuid import UUID

from django.db.models import QuerySet

from accounts.http.problems import NotFound
from accounts.models import User
from accounts.sql import fetch_prepared
from games.models import GameSession
from games.registry import GAMES
from games.rules.events import Event, as_seen, taken_back
from games.selectors.shapes import Band, Board, DealName, GameSlug, StatusName


class SessionFacts(TypedDict):
    id: UUID
    game: GameSlug
    deal: DealName
    number: int | None
    date: dt.date | None
    face_up: bool
    difficulty: Band | None
    ranked: bool
    status: StatusName
    version: int
    move_count: int
    redo_count: int
    hints: int
    undos: int
    started_at: dt.datetime
    updated_at: dt.datetime
    finished_at: dt.datetime | None
    time_ms: int | None


class Session(SessionFacts):
    """A game as its player sees it. `events` tell what this request changed.

    `number` is null for a daily until its board closes. `ranked` marks a first attempt at a deal that the server
    chose. `time_ms` is set once the game is over.
    """

    board: Board
    legal_moves: list[str]
    events: list[Event]


class ReplayMove(TypedDict):
    """`at_ms` counts from the start of the game."""

    move: str
    at_ms: int
    events: list[Event]


class Replay(SessionFacts):
    """The moves that stand. `boards[0]` is the deal, and `boards[i + 1]` follows `moves[i]`."""

    moves: list[ReplayMove]
    boards: list[Board]


# Long or rarely needed, so they are read on first use.
_LAZY_COLUMNS = ("move_times", "hint_line", "idempotency_key", "idempotent_request")
_COLUMNS = [field.attname for field in GameSession._meta.concrete_fields if field.attname not in _LAZY_COLUMNS]
# Runs on every move, so it skips the ORM's query building.
_BY_ID = f"SELECT {', '.join(_COLUMNS)} FROM games_gamesession WHERE id = %(id)s"


def own_session(user: User, session_id: UUID) -> GameSession:
    row = fetch_prepared(_BY_ID, {"id": session_id})
    session = GameSession.from_db("default", _COLUMNS, row) if row else None
    if session is None or session.user_id != user.pk:
        raise NotFound("You have no session with this id.")
    return session


def own_sessions(user: User, game: str | None, status: str | None) -> QuerySet[GameSession]:
    found = user.sessions.defer(*_LAZY_COLUMNS).filter(game__in=[game] if game else GAMES)
    if status == "open":
        return found.filter(finished_at=None)
    return found.filter(status=status) if status else found


def facts(session: GameSession) -> SessionFacts:
    return {
        "id": session.id,
        "game": session.game,
        "deal": session.deal,
        "number": None if session.is_secret else session.number,
        "date": session.date,
        "face_up": session.face_up,
        "difficulty": session.difficulty or None,
        "ranked": session.ranked,
        "status": session.status,
        "version": session.version,
        "move_count": session.move_count,
        "redo_count": 0 if session.is_over else len(session.moves.split()) - session.move_count,
        "hints": session.hints,
        "undos": session.undos,
        "started_at": session.created_at,
        "updated_at": session.updated_at,
        "finished_at": session.finished_at,
        "time_ms": session.ms_at(session.finished_at) if session.finished_at else None,
    }


def describe(session: GameSession, position: Any = None, events: Iterable[Event] = ()) -> Session:
    """`position` spares a replay when the caller has it already."""
    position = session.position() if position is None else position
    return {
        **facts(session),
        "board": session.rules.view(position, face_up=session.face_up),
        "legal_moves": [] if session.is_over else session.rules.legal_moves(position),
        "events": as_seen(list(events), face_up=session.face_up),
    }


def describe_last_change(session: GameSession) -> Session:
    """The session with the events of its last request, worked out from the stored moves."""
    earlier, later = sorted((session.previous_move_count, session.move_count))
    position = start = session.position(earlier)
    events: list[Event] = []
    for move in session.moves.split()[earlier:later]:
        events += session.rules.events(position, move)
        position = session.rules.apply(position, move)
    if session.move_count < session.previous_move_count:
        return describe(session, start, taken_back(as_seen(events, face_up=session.face_up), face_up=session.face_up))
    return describe(session, position, events)


def replay(session: GameSession) -> Replay:
    # Moves and times in one read, or a move from another device could fall between them.
    session.refresh_from_db(fields=[*_COLUMNS, "move_times"])
    rules, position = session.rules, session.position(0)
    moves: list[ReplayMove] = []
    boards = [rules.view(position, face_up=session.face_up)]
    for move, at_ms in zip(session.standing_moves, session.move_times, strict=True):
        events = as_seen(rules.events(position, move), face_up=session.face_up)
        position = rules.apply(position, move)
        moves.append({"move": move, "at_ms": at_ms, "events": events})
        boards.append(rules.view(position, face_up=session.face_up))
    return {**facts(session), "moves": moves, "boards": boards}
