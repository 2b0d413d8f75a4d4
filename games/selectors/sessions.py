"""A game session as its player may see it. Every reply about a session is built here, from the rules' view."""

import datetime as dt
from collections.abc import Collection, Iterable
from typing import Any, TypedDict
from uuid import UUID

from django.db.models import F, QuerySet

from accounts.http.problems import NotFound
from accounts.models import User
from accounts.quick_rows import QuickRows
from accounts.sql import fetch_prepared
from games.counting import counts_for_its_board as counts_for_its_board  # released under this module's name
from games.models import GameSession, Status
from games.offer import is_offered, listed
from games.rules.events import STOCK, Event, as_seen, taken_back
from games.rules.piles import has_slot_board
from games.selectors.shapes import Band, Board, DealName, GameSlug, StatusName
from games.selectors.win_results import WinResult, win_result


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
    active_ms: int
    offline: bool
    practice: bool
    contest: UUID | None
    round: int | None


class Session(SessionFacts):
    """A game as its player sees it. `events` tell what this request changed.

    `number` is null for a daily or a contest until it closes. `ranked` marks a first attempt at a deal that the
    server chose. `time_ms` is set once the game is over, and `result` once it is won. `active_ms` runs from the first
    move, and counts at most a minute of any gap. `offline` marks an imported game, and `practice` another try
    at an open daily. `label` is the text that the client gave the game at its start.
    """

    label: str | None  # not among the facts, which other players see in a replay
    board: Board
    legal_moves: list[str]
    events: list[Event]
    result: WinResult | None


class ReplayMove(TypedDict):
    """`at_ms` counts from the start of the game."""

    move: str
    at_ms: int
    events: list[Event]


class Replay(SessionFacts):
    """The moves that stand. `boards[0]` is the deal, and `boards[i + 1]` follows `moves[i]`.

    `redo_moves` are those that redo would play, the next first.
    """

    moves: list[ReplayMove]
    boards: list[Board]
    redo_moves: list[str]


# Long or rarely needed, so they are read on first use.
_LAZY_COLUMNS = ("move_times", "hint_line", "idempotency_key", "idempotent_request", "last_probe")
_SESSIONS = QuickRows(GameSession, deferred=_LAZY_COLUMNS)
# Runs on every move, so it skips the ORM's query building.
_BY_ID = f"SELECT {', '.join(_SESSIONS.columns)} FROM games_gamesession WHERE id = %(id)s"
_OWNER, _GAME = _SESSIONS.columns.index("user_id"), _SESSIONS.columns.index("game")


def own_session(user: User, session_id: UUID) -> GameSession:
    row = fetch_prepared(_BY_ID, {"id": session_id})
    if row is None or row[_OWNER] != user.pk:
        raise NotFound("You have no session with this id.")
    if not is_offered(row[_GAME]):
        raise NotFound(f"This is a game of {row[_GAME]}, which is not offered now.")
    return _SESSIONS.build(row, user=user)


def own_sessions(
    user: User, game: str | None, status: str | None, games: Collection[str] | None = None, label: str | None = None
) -> QuerySet[GameSession]:
    found = user.sessions.defer(*_LAZY_COLUMNS).filter(game__in=[game] if game else listed(games))
    found = found if label is None else found.filter(label=label)
    if status == "open":
        return found.filter(finished_at=None)
    return (found.filter(status=status) if status else found).select_related("result")


def by_last_played(found: QuerySet[GameSession]) -> list[QuerySet[Any]]:
    """The open games and the finished ones, each with the time that it was last played as `moment`.

    No index has `updated_at`. Open games are few enough to sort, and a finished one was last played when it finished.
    """
    open_games, finished = found.filter(finished_at=None), found.filter(finished_at__isnull=False)
    return [open_games.annotate(moment=F("updated_at")), finished.annotate(moment=F("finished_at"))]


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
        "redo_count": 0 if session.is_over else len(session.undone_moves),
        "hints": session.hints,
        "undos": session.undos,
        "started_at": session.created_at,
        "updated_at": session.updated_at,
        "finished_at": session.finished_at,
        "time_ms": session.ms_at(session.finished_at) if session.finished_at else None,
        "active_ms": session.active_ms,
        "offline": session.offline,
        "practice": session.practice,
        "contest": session.contest_id,
        "round": session.round,
    }


def describe(
    session: GameSession, position: Any = None, events: Iterable[Event] = (), *, placed: bool = True
) -> Session:
    """`position` spares a replay when the caller has it already. `placed` looks up a win's rank, in a few queries."""
    position = session.position() if position is None else position
    return {
        **facts(session),
        "label": session.label or None,
        "board": session.rules.view(position, face_up=session.face_up),
        "legal_moves": [] if session.is_over else session.rules.legal_moves(position),
        "events": as_seen(list(events), face_up=session.face_up),
        "result": win_result(session, placed=placed) if session.status == Status.WON else None,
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
        reply, face_up = describe(session, start), session.face_up
        stock = reply["board"]["slots"].get(STOCK, ()) if has_slot_board(session.rules) else ()
        reply["events"] = taken_back(as_seen(events, face_up=face_up), face_up=face_up, stock=stock)
        return reply
    return describe(session, position, events)


def replay(session: GameSession) -> Replay:
    # Moves and times in one read, or a move from another device could fall between them.
    session.refresh_from_db(fields=[*_SESSIONS.columns, "move_times"])
    rules, position = session.rules, session.position(0)
    moves: list[ReplayMove] = []
    boards = [rules.view(position, face_up=session.face_up)]
    for move, at_ms in zip(session.standing_moves, session.move_times, strict=True):
        events = as_seen(rules.events(position, move), face_up=session.face_up)
        position = rules.apply(position, move)
        moves.append({"move": move, "at_ms": at_ms, "events": events})
        boards.append(rules.view(position, face_up=session.face_up))
    redo_moves = [] if session.is_over else session.undone_moves
    return {**facts(session), "moves": moves, "boards": boards, "redo_moves": redo_moves}
