"""Contests as their entrants, and those who have the link, may see them."""

import datetime as dt
from collections.abc import Collection, Sequence
from itertools import zip_longest
from typing import Annotated, Any, TypeAlias, TypedDict
from uuid import UUID

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from accounts.http.problems import NotFound
from accounts.http.replies import OpenEnum
from accounts.models import User
from accounts.services.people import NamedPlayer as NamedPlayer  # released under this module's name
from accounts.services.people import as_seen_by
from games import errors, offer
from games.counting import counts_for_its_board
from games.models import GameSession, Status
from games.models import contests as models
from games.selectors.contest_facts import PREFERRED_ATTEMPT, Facts, attempts_in_brief, facts_of
from games.selectors.contest_players import PlayerStatusName
from games.selectors.shapes import GameSlug

NO_SUCH_CONTEST = "There is no such contest."
UPCOMING, OPEN, CLOSED = STATES = ("upcoming", "open", "closed")

RoundStatus: TypeAlias = Annotated[str, OpenEnum("not_started", *Status.values)]


class ContestRound(TypedDict):
    """My attempt at one deal. `ranked` is true if it counts, or can still count. Entrants get `number` at the close."""

    round: int
    status: RoundStatus
    session: UUID | None
    ranked: bool
    number: int | None


class Contest(TypedDict):
    """A player's challenge, or if `public`, the operator's event. `url` opens it in the reference client.

    `joined` says that I made it or have started a round. `maker` is null for an event, and once the maker is gone.
    A challenge's `title` is null if I have blocked its author. `winner` is the top of the board after the close, if
    anyone won a deal. `rematch` is one that I am in. If it `closed_early`, `closes_at` says when.
    """

    id: UUID
    url: str
    game: GameSlug
    public: bool
    title: str | None
    maker: NamedPlayer | None
    deals: int
    face_up: bool
    difficulty: Annotated[str, OpenEnum("easy", "medium", "hard")] | None
    opens_at: dt.datetime
    closes_at: dt.datetime
    state: Annotated[str, OpenEnum(*STATES)]
    joined: bool
    rounds: list[ContestRound]
    by_invitation: bool
    my_status: PlayerStatusName | None
    closed_early: bool
    winner: NamedPlayer | None
    rematch: UUID | None


class EntrantRound(TypedDict):
    """`counted` is true for a win that is on the board. `moves` includes undone ones."""

    round: int
    status: RoundStatus
    counted: bool
    hints: int
    time_ms: int | None
    moves: int


class Entrant(NamedPlayer):
    """The rounds that an entrant started."""

    rounds: list[EntrantRound]


def contest_by_id(contest_id: UUID) -> models.Contest:
    contest = models.Contest.objects.select_related("maker").filter(pk=contest_id, game__in=offer.offered()).first()
    if contest is None:
        raise NotFound(NO_SUCH_CONTEST)
    return contest


def listed(
    viewer: User | None, game: str | None, state: str | None, games: Collection[str] | None = None
) -> list[QuerySet[Any]]:
    """The public events and the viewer's challenges and invitations. Each has its close as `moment`, from an index."""
    now = timezone.now()
    when = {
        UPCOMING: Q(opens_at__gt=now, moment__gt=now),
        OPEN: Q(opens_at__lte=now, moment__gt=now),
        CLOSED: Q(moment__lte=now),
    }
    found = models.Contest.objects.filter(game__in=[game] if game else offer.listed(games))
    kinds = [found.filter(public=True).annotate(moment=F("closes_at"))]
    if viewer:
        kinds.append(found.filter(public=False, entries__user=viewer).annotate(moment=F("entries__closes_at")))
        invited = {"user": viewer, "status": models.PlayerStatus.INVITED, "delivered": True, "closes_at__gt": now}
        waiting = found.filter(**{f"invitations__{name}": value for name, value in invited.items()})
        kinds.append(waiting.annotate(moment=F("invitations__closes_at")))
    return [kind.filter(when[state]) if state else kind for kind in kinds]


def first_attempts(user: User, contests: Sequence[models.Contest]) -> dict[tuple[UUID | None, int], GameSession]:
    """By contest and round. Where a merge has left several attempts at a round, the one that can count."""
    attempts = user.sessions.filter(contest__in=contests).select_related("result")
    preferred_last = attempts.defer("moves", "move_times", "hint_line").order_by(*PREFERRED_ATTEMPT).reverse()
    return {(game.contest_id, game.round or 0): game for game in preferred_last}


def path_of(contest_id: UUID) -> str:
    """In a fragment, which browsers keep out of logs and referrers."""
    return f"/#contest={contest_id}"


def describe(contests: Sequence[models.Contest], viewer: User | None, origin: str) -> list[Contest]:
    """With the same few queries for any number of contests."""
    if not contests:
        return []
    attempts = attempts_in_brief(contests, viewer) if viewer else {}
    return [
        _described(contest, facts, [attempts.get((contest.pk, index + 1)) for index in range(contest.deals)], origin)
        for contest, facts in zip(contests, facts_of(contests, viewer), strict=True)
    ]


def _described(contest: models.Contest, facts: Facts, attempts: list[GameSession | None], origin: str) -> Contest:
    rounds = zip_longest(attempts, facts.numbers or ())
    return {
        "id": contest.pk,
        "url": origin + path_of(contest.pk),
        "game": contest.game,
        "public": contest.public,
        "title": contest.title if contest.title and (contest.public or facts.sees_author) else None,
        "maker": facts.maker,
        "deals": contest.deals,
        "face_up": contest.face_up,
        "difficulty": contest.difficulty or None,
        "opens_at": contest.opens_at,
        "closes_at": contest.closes_at,
        "state": CLOSED if contest.has_closed else OPEN if contest.has_opened else UPCOMING,
        "joined": facts.entry_status is not None,
        "rounds": [_my_round(index, attempt, number) for index, (attempt, number) in enumerate(rounds, 1)],
        "by_invitation": contest.by_invitation,
        "my_status": facts.entry_status or facts.invitation_status,
        "closed_early": contest.closed_early,
        "winner": facts.winner,
        "rematch": facts.rematch,
    }


def _my_round(index: int, attempt: GameSession | None, number: int | None) -> ContestRound:
    return {
        "round": index,
        "status": attempt.status if attempt else "not_started",
        "session": attempt.id if attempt else None,
        "ranked": attempt is not None and counts_for_its_board(attempt),
        "number": number,
    }


def entrant(contest: models.Contest, viewer: User, player_id: str) -> Entrant:
    player = _fellow_entrant(contest, viewer, player_id)
    rounds: list[EntrantRound] = [
        {
            "round": index,
            "status": game.status,
            "counted": game.status == Status.WON and counts_for_its_board(game),
            "hints": game.hints,
            "time_ms": game.ms_at(game.finished_at) if game.finished_at else None,
            "moves": game.moves_made,
        }
        for (_, index), game in sorted(first_attempts(player, [contest]).items())
    ]
    return {**as_seen_by(viewer, [player])[player.pk], "rounds": rounds}


def entrants_game(contest: models.Contest, viewer: User, player_id: str, round_number: int) -> GameSession:
    game = first_attempts(_fellow_entrant(contest, viewer, player_id), [contest]).get((contest.pk, round_number))
    if game is None:
        raise NotFound("This entrant did not play that round.")
    return game


def _fellow_entrant(contest: models.Contest, viewer: User, player_id: str) -> User:
    if not viewer.contest_entries.filter(contest=contest).exists():
        raise errors.NotAnEntrant
    if not contest.has_closed:
        raise errors.ContestStillOpen
    entrants = User.objects.filter(is_active=True, contest_entries__contest=contest)
    player = entrants.filter(player_id=player_id).first() if player_id.isalnum() else None
    if player is None:
        raise NotFound("This contest has no such entrant.")
    return player
