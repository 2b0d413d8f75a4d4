"""The routes under /sessions."""

from uuid import UUID

from accounts.http import idempotency
from accounts.http.operations import Call, Endpoint, Operation
from accounts.http.paging import Page, latest_first, newest_first
from accounts.http.problems import AccountRequired, NotFound
from accounts.http.replies import Reply
from games import errors
from games.api import examples, inputs
from games.api.coaching import Hints as Hints  # released under this module's name
from games.api.coaching import Reviews as Reviews
from games.selectors import sessions
from games.selectors.sessions import Replay, Session
from games.services import play, starting

TAG = "Sessions"
CONFLICTS = (errors.StaleVersion, errors.GameOver)
IDEMPOTENCY_KEY = idempotency.VALID_KEY


class Sessions(Endpoint):
    @Operation("listSessions", TAG, limit="reads")
    def get(self, call: Call, query: inputs.SessionsQuery) -> Page[Session]:
        """List my games, newest first or last played first."""
        found = sessions.own_sessions(call.user, query.game, query.status, query.games, query.label)
        by_play = query.order == "updated"
        page = latest_first(call, query, sessions.by_last_played(found)) if by_play else newest_first(call, found)
        return {"results": [sessions.describe(row, placed=False) for row in page["results"]], "next": page["next"]}

    @Operation(
        "createSession",
        TAG,
        statuses=(201, 200),
        limit="sessions",
        headers=idempotency.described("the game that the first try started"),
        errors=(
            AccountRequired,
            NotFound,
            errors.TooManyOpenGames,
            errors.IdempotencyKeyReused,
            errors.NoDealReady,
            errors.ContestNotOpen,
            errors.ContestClosed,
            errors.TooManyContests,
            errors.CannotEnter,
            errors.DailyNotOver,
            errors.SwitchedOff,
        ),
        examples={
            "Deal 1, which the other examples play": {"game": "russian-point", "number": 1},
            "A proved deal": {"game": "russian-point", "deal": "winnable", "difficulty": "easy"},
            "The daily": {"game": "tripeaks", "deal": "daily"},
            "By number": {"game": "tripeaks", "number": 1, "face_up": True},
        },
    )
    def post(self, call: Call, body: inputs.NewSessionRequest) -> Reply[Session]:
        """Start a game.

        The status is 200, not 201, if this resumes my daily, my practice at it or a contest's round, or repeats an
        `Idempotency-Key`.
        """
        session, is_new = starting.start(call.user, starting.NewGame(**body.validated_data), idempotency.sent(call))
        return Reply(sessions.describe(session), 201 if is_new else 200)


class OneSession(Endpoint):
    @Operation("getSession", TAG, limit="public")
    def get(self, call: Call, id: UUID) -> Session:
        """Read one of my games."""
        return sessions.describe(sessions.own_session(call.user, id))


class Moves(Endpoint):
    @Operation(
        "makeMoves",
        TAG,
        limit="moves",
        errors=(errors.MalformedMove, *CONFLICTS, errors.IllegalMove, errors.TooManyMoves),
        examples={"A tap, a drag and a draw": {"version": 0, "moves": ["AS", "3C>6", "draw"]}},
        reply_examples=examples.sessions,
    )
    def post(self, call: Call, body: inputs.MovesRequest, id: UUID) -> Session:
        """Play moves: all of them, or none.

        An exact repeat of the last applied request gets the same reply and changes nothing, so a lost reply is safe
        to retry. The same holds for undo, redo and abandon.
        """
        return play.make_moves(call.user, id, body.version, body.moves)


class Undo(Endpoint):
    @Operation(
        "undo",
        TAG,
        limit="moves",
        errors=(*CONFLICTS, errors.NothingToUndo),
        examples={"Two moves back": {"version": 1, "steps": 2}},
    )
    def post(self, call: Call, body: inputs.StepsRequest, id: UUID) -> Session:
        """Take moves back."""
        return play.undo(call.user, id, body.version, body.steps)


class Redo(Endpoint):
    @Operation(
        "redo",
        TAG,
        limit="moves",
        errors=(*CONFLICTS, errors.NothingToRedo),
        examples={"One move on": {"version": 2}},
    )
    def post(self, call: Call, body: inputs.StepsRequest, id: UUID) -> Session:
        """Play undone moves again.

        A new move drops whatever was left to redo.
        """
        return play.redo(call.user, id, body.version, body.steps)


class Abandon(Endpoint):
    @Operation(
        "abandon",
        TAG,
        limit="moves",
        errors=CONFLICTS,
        examples={"Give up": {"version": 3}},
    )
    def post(self, call: Call, body: inputs.VersionRequest, id: UUID) -> Session:
        """Give a game up for good."""
        return play.abandon(call.user, id, body.version)


class Replays(Endpoint):
    @Operation("getReplay", TAG, limit="reads")
    def get(self, call: Call, id: UUID) -> Replay:
        """Read a game's moves with their timings, events and boards."""
        return sessions.replay(sessions.own_session(call.user, id))
