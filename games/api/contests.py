"""The routes under /contests. A round is started by POST /sessions."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.urls import URLPattern, path
from rest_framework import serializers

from accounts import rate_limits
from accounts.http import idempotency
from accounts.http.operations import Access, Call, Endpoint, Operation
from accounts.http.paging import Page, PageQuery, latest_first
from accounts.http.parsing import StrictInput, field, optional
from accounts.http.problems import NotAuthenticated, NotFound
from accounts.http.replies import Reply
from accounts.services import titles
from games import errors
from games.api.board_pages import BoardQuery, BoardRows, board_page
from games.api.inputs import Choice, DifficultyChoice, GameChoice, check_mode, origin_of
from games.listing import GamesQuery
from games.models import contests as models
from games.models.contests import MAX_DEALS, MAX_INVITED
from games.selectors import contests, sessions
from games.selectors.contests import Contest, Entrant
from games.selectors.sessions import Replay
from games.services import challenges
from games.services.contests import DEFAULT_HOURS, MAX_HOURS, challenge_once

TAG = "Contests"
FOR_ENTRANTS_AFTER_THE_CLOSE = (errors.NotAnEntrant, errors.ContestStillOpen)


class InviteList(serializers.ListField):
    """Checks the length before the items, and reports a bad item under the field's own name."""

    child = serializers.CharField(max_length=64)

    def run_child_validation(self, data: Any) -> list[str]:
        if len(data) > MAX_INVITED:
            raise serializers.ValidationError(f"Invite at most {MAX_INVITED} players.", "max_length")
        try:
            return super().run_child_validation(data)
        except serializers.ValidationError:
            raise serializers.ValidationError("Each item is a `player_id`, as text.", "unknown_player") from None


class NewContestRequest(StrictInput):
    game = field(GameChoice())
    deals = field(serializers.IntegerField(min_value=1, max_value=MAX_DEALS, default=1))
    hours = field(serializers.IntegerField(min_value=1, max_value=MAX_HOURS, default=DEFAULT_HOURS))
    face_up = optional(serializers.BooleanField(help_text="For every entrant. Left out, it follows my setting."))
    difficulty = optional(DifficultyChoice())
    title = optional(
        serializers.CharField(
            max_length=titles.MAX_TYPED_LENGTH,
            allow_blank=True,
            help_text=f"Up to {titles.MAX_LENGTH} characters, with no web address or word of the deny-list.",
        )
    )
    invite = optional(
        InviteList(max_length=MAX_INVITED, help_text="`player_id`s. If there are any, no one else can enter.")
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        check_mode(attrs)
        return attrs


class ContestsQuery(PageQuery, GamesQuery):
    game = optional(GameChoice())
    state = optional(Choice(contests.STATES))


class ContestLeaderboard(BoardRows):
    """Each row has `wins`, and the `hints`, `time_ms` and `moves` of those wins added up."""

    contest: UUID


def described(call: Call, contest: models.Contest) -> Contest:
    return contests.describe([contest], call.viewer, origin_of(call.request))[0]


def invitation_limit(call: Call) -> Callable[[int], None]:
    def charge(players: int) -> None:
        for _ in range(players):
            rate_limits.spend("invitations", call.request._request, call.user)

    return charge


class Contests(Endpoint):
    @Operation("listContests", TAG, access=Access.PUBLIC, limit="reads")
    def get(self, call: Call, query: ContestsQuery) -> Page[Contest]:
        """List the public events and the challenges that I made, joined or am invited to, latest close first."""
        page = latest_first(call, query, contests.listed(call.viewer, query.game, query.state, query.games))
        return {
            "results": contests.describe(page["results"], call.viewer, origin_of(call.request)),
            "next": page["next"],
        }

    @Operation(
        "createContest",
        TAG,
        statuses=(201, 200),
        limit="contests",
        headers=idempotency.described("the challenge that the first try made"),
        errors=(NotFound, errors.TooManyContests, errors.IdempotencyKeyReused, errors.SwitchedOff),
        examples={"Three deals in a day": {"game": "tripeaks", "deals": 3, "hours": 24}},
    )
    def post(self, call: Call, body: NewContestRequest) -> Reply[Contest]:
        """Make a challenge on sealed, proved deals.

        Whoever has its id may enter, guests too. With `invite`, only those players may, and it closes as soon as all
        have finished or declined. To play a round, create a session with `contest`. The status is 200, not 201, if
        this repeats an `Idempotency-Key`.
        """
        contest, is_new = challenge_once(
            call.user,
            idempotency.key(call),
            game=body.game,
            deals=body.deals,
            hours=body.hours,
            face_up=body.face_up,
            difficulty=body.difficulty,
            title=body.title or "",
            invite=body.invite or (),
            charge=invitation_limit(call),
        )
        return Reply(described(call, contest), 201 if is_new else 200)


class OneContest(Endpoint):
    @Operation("getContest", TAG, access=Access.PUBLIC, limit="public", etag=True)
    def get(self, call: Call, id: UUID) -> Contest:
        """Read a contest, with my attempt at each round.

        If it has closed, this takes it off my home screen.
        """
        contest = contests.contest_by_id(id)
        reply = described(call, contest)
        if reply["joined"] and reply["state"] == contests.CLOSED:
            challenges.note_opened(call.user, contest)
        return reply

    @Operation(
        "deleteContest", TAG, statuses=(204,), limit="people", errors=(errors.NotTheMaker, errors.ContestHasEntrants)
    )
    def delete(self, call: Call, id: UUID) -> None:
        """Remove a challenge that I made, and that no one has started."""
        challenges.remove(call.user, id)


class ContestBoard(Endpoint):
    @Operation("getContestLeaderboard", TAG, access=Access.PUBLIC, limit="boards", errors=(NotAuthenticated,))
    def get(self, call: Call, query: BoardQuery, id: UUID) -> ContestLeaderboard:
        """Read a page of a contest's board, with my rank.

        More wins come first, then fewer hints, less time and fewer moves. Everyone who started a round is listed.
        """
        return {"contest": id, **board_page(call, contests.contest_by_id(id).board, query)}


class Entrants(Endpoint):
    @Operation("getEntrant", TAG, limit="reads", errors=FOR_ENTRANTS_AFTER_THE_CLOSE)
    def get(self, call: Call, id: UUID, player_id: str) -> Entrant:
        """Read how an entrant did in each round. For entrants, after the close."""
        return contests.entrant(contests.contest_by_id(id), call.user, player_id)


class EntrantReplays(Endpoint):
    @Operation("getEntrantReplay", TAG, limit="reads", errors=FOR_ENTRANTS_AFTER_THE_CLOSE)
    def get(self, call: Call, id: UUID, player_id: str, round: int) -> Replay:
        """Read an entrant's moves in one round. For entrants, after the close."""
        return sessions.replay(contests.entrants_game(contests.contest_by_id(id), call.user, player_id, round))


urlpatterns: list[URLPattern] = [
    path("contests", Contests.as_view()),
    path("contests/<uuid:id>", OneContest.as_view()),
    path("contests/<uuid:id>/leaderboard", ContestBoard.as_view()),
    path("contests/<uuid:id>/players/<str:player_id>", Entrants.as_view()),
    path("contests/<uuid:id>/players/<str:player_id>/rounds/<int:round>/replay", EntrantReplays.as_view()),
]
