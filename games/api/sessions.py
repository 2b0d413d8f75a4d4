"""The routes under /sessions."""

import re
from uuid import UUID

from rest_framework.response import Response

from accounts.http.operations import Call, Endpoint, Operation
from accounts.http.paging import Page, newest_first
from accounts.http.problems import AccountRequired, Invalid, NotFound
from games import errors
from games.api import examples, inputs
from games.selectors import sessions
from games.selectors.sessions import Replay, Session
from games.services import coaching, play, starting

TAG = "Sessions"
CONFLICTS = (errors.StaleVersion, errors.GameOver)
IDEMPOTENCY_KEY = re.compile("[ -~]{0,200}")


class Sessions(Endpoint):
    @Operation("listSessions", TAG, Page[Session], limit="reads", query=inputs.SessionsQuery)
    def get(self, call: Call) -> Page[Session]:
        """List my games, newest first."""
        page = newest_first(call, sessions.own_sessions(call.user, call.data.get("game"), call.data.get("status")))
        return {"results": [sessions.describe(session) for session in page["results"]], "next": page["next"]}

    @Operation(
        "createSession",
        TAG,
        Session,
        (201, 200),
        limit="sessions",
        body=inputs.NewSessionRequest,
        headers={"Idempotency-Key": "Up to 200 ASCII characters. A repeat gets the game that the first try started."},
        errors=(AccountRequired, NotFound, errors.TooManyOpenGames, errors.IdempotencyKeyReused, errors.NoDealReady),
        examples={
            "A proved deal": {"game": "russian-point", "deal": "winnable", "difficulty": "easy"},
            "The daily": {"game": "tripeaks", "deal": "daily"},
            "By number": {"game": "tripeaks", "number": 1, "face_up": True},
        },
    )
    def post(self, call: Call) -> Response:
        """Start a game.

        The status is 200, not 201, if this resumes my daily or repeats an `Idempotency-Key`.
        """
        key = call.request.META.get("HTTP_IDEMPOTENCY_KEY", "")
        if not IDEMPOTENCY_KEY.fullmatch(key):
            raise Invalid({"Idempotency-Key": ["Use at most 200 printable ASCII characters."]})
        session, is_new = starting.start(call.user, starting.NewGame(**call.data), key)
        return Response(sessions.describe(session), status=201 if is_new else 200)


class OneSession(Endpoint):
    @Operation("getSession", TAG, Session)
    def get(self, call: Call, id: UUID) -> Session:
        """Read one of my games."""
        return sessions.describe(sessions.own_session(call.user, id))


class Moves(Endpoint):
    @Operation(
        "makeMoves",
        TAG,
        Session,
        limit="moves",
        body=inputs.MovesRequest,
        errors=(errors.MalformedMove, *CONFLICTS, errors.IllegalMove, errors.TooManyMoves),
        examples={"A tap, a drag and a draw": {"version": 0, "moves": ["AS", "3C>6", "draw"]}},
        reply_examples=examples.sessions,
    )
    def post(self, call: Call, id: UUID) -> Session:
        """Play moves: all of them, or none.

        An exact repeat of the last applied request gets the same reply and changes nothing, so a lost reply is safe
        to retry. The same holds for undo, redo and abandon.
        """
        return play.make_moves(call.user, id, **call.data)


class Undo(Endpoint):
    @Operation(
        "undo",
        TAG,
        Session,
        limit="moves",
        body=inputs.StepsRequest,
        errors=(*CONFLICTS, errors.NothingToUndo),
        examples={"Two moves back": {"version": 3, "steps": 2}},
    )
    def post(self, call: Call, id: UUID) -> Session:
        """Take moves back."""
        return play.undo(call.user, id, **call.data)


class Redo(Endpoint):
    @Operation(
        "redo",
        TAG,
        Session,
        limit="moves",
        body=inputs.StepsRequest,
        errors=(*CONFLICTS, errors.NothingToRedo),
        examples={"One move on": {"version": 4}},
    )
    def post(self, call: Call, id: UUID) -> Session:
        """Play undone moves again.

        A new move drops whatever was left to redo.
        """
        return play.redo(call.user, id, **call.data)


class Abandon(Endpoint):
    @Operation(
        "abandon",
        TAG,
        Session,
        limit="moves",
        body=inputs.VersionRequest,
        errors=CONFLICTS,
        examples={"Give up": {"version": 5}},
    )
    def post(self, call: Call, id: UUID) -> Session:
        """Give a game up for good."""
        return play.abandon(call.user, id, **call.data)


class Hints(Endpoint):
    @Operation("getHint", TAG, coaching.Hint, limit="hints", errors=(errors.GameOver,))
    def post(self, call: Call, id: UUID) -> coaching.Hint:
        """Ask for a hint.

        Each request is counted for good, and leaves `version` alone.
        """
        return coaching.hint(call.user, id)


class Replays(Endpoint):
    @Operation("getReplay", TAG, Replay, limit="reads")
    def get(self, call: Call, id: UUID) -> Replay:
        """Read a game's moves with their timings, events and boards."""
        return sessions.replay(sessions.own_session(call.user, id))


class Reviews(Endpoint):
    @Operation("getReview", TAG, coaching.Review, limit="reviews", errors=(errors.GameNotOver, errors.DailyStillOpen))
    def get(self, call: Call, id: UUID) -> coaching.Review:
        """Find the move that lost a finished game."""
        return coaching.review(call.user, id)
