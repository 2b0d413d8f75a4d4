"""Making a contest, entering it, and keeping each entrant's row on its board."""

import datetime as dt
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Count, Exists, Max, Min, OuterRef, QuerySet, Sum
from django.utils import timezone

from accounts.http.problems import AccountRequired, Invalid
from accounts.models import User
from accounts.services import receipts, titles
from games import counting, errors
from games.models import GameSession
from games.models.contests import MAX_DEALS, Contest, ContestEntry, Invitation, PlayerStatus
from games.offer import offered
from games.registry import GAMES
from games.selectors.contests import contest_by_id, first_attempts
from games.services import closing, invitations, sealed_deals, standings, switches
from games.services.events import LONGEST_EVENT as LONGEST_EVENT  # these three were released under this module's name
from games.services.events import cancel_event as cancel_event
from games.services.events import schedule_event as schedule_event

MAX_OPEN_MADE = 20
MAX_OPEN_JOINED = 100  # challenges; an operator's events are not counted
DEFAULT_HOURS, MAX_HOURS = 48, 30 * 24
PURGED_AT_ONCE = 500

_MAKE_ROOM = "Finish one, or leave it."


class Terms(NamedTuple):
    """What a challenge's maker chooses, but for whom to invite."""

    game: str
    deals: int
    hours: int
    face_up: bool
    difficulty: str
    title: str = ""
    rematch_of: UUID | None = None
    title_from_id: int | None = None


def create_challenge(
    user: User, *, game: str, deals: int, hours: int, face_up: bool | None, difficulty: str | None
) -> Contest:
    return challenge_once(user, None, game=game, deals=deals, hours=hours, face_up=face_up, difficulty=difficulty)[0]


def challenge_once(
    user: User,
    key: receipts.Key | None,
    *,
    game: str,
    deals: int,
    hours: int,
    face_up: bool | None,
    difficulty: str | None,
    title: str = "",
    invite: Sequence[str] = (),
    charge: Callable[[int], None] = lambda count: None,
) -> tuple[Contest, bool]:
    """The challenge, and whether it is new. `charge` is told how many are invited, and undoes all if it raises."""

    @transaction.atomic
    def make() -> str:
        if invite or title:
            switches.check_friends_are_on()
        is_face_up = "face_up" in GAMES[game].rules.options and (user.face_up if face_up is None else face_up)
        terms = Terms(game, deals, hours, is_face_up, difficulty or "", titles.clean(title))
        maker, invited = invitations.lock_invited(user, invite)
        return str(store_challenge(maker, terms, invited, charge).pk)

    contest_id, is_new = receipts.once(key, make)
    contest = contest_by_id(UUID(contest_id))
    if not contest.ready:
        sealed_deals.prepare_on_the_spot(contest)
    return contest, is_new


def store_challenge(maker: User, terms: Terms, invited: Sequence[User], charge: Callable[[int], None]) -> Contest:
    """With all of the players locked, or two requests at once could both pass the caps."""
    if _unfinished(maker).filter(contest__maker=maker).count() >= MAX_OPEN_MADE:
        raise errors.TooManyContests(f"At most {MAX_OPEN_MADE} of your challenges may wait for you. {_MAKE_ROOM}")
    now, columns = timezone.now(), terms._asdict()
    closes_at = now + dt.timedelta(hours=columns.pop("hours"))
    contest = Contest.objects.create(
        **columns, maker=maker, by_invitation=bool(invited), opens_at=now, closes_at=closes_at
    )
    _add_entry(maker, contest)
    if invited:
        invitations.send(maker, contest, invited)
        charge(len(invited))  # last, as it locks a count that the players at one address share
    return contest


def deal_round(session: GameSession, contest_id: UUID, round_number: int | None, *, face_up: bool | None) -> None:
    """Make an unsaved session an attempt at a round. With no round named, it is the first that is not over."""
    contest = contest_by_id(contest_id)
    if contest.game != session.game:
        raise Invalid.of("game", "mismatch", f"This contest is a game of {contest.game}.")
    if face_up not in (None, contest.face_up):
        raise Invalid.of("face_up", "mismatch", f"This contest is played face {'up' if contest.face_up else 'down'}.")
    if round_number and round_number > contest.deals:
        raise Invalid.of("round", "max_value", f"This contest's last round is {contest.deals}.")
    if contest.public and session.user.is_guest:
        raise AccountRequired("A public event needs a registered account. Registering keeps a guest's games.")
    if not contest.has_opened:
        raise errors.ContestNotOpen(f"The contest opens at {contest.opens_at.astimezone(dt.UTC):%Y-%m-%d %H:%M} UTC.")
    if round_number is None:
        over = {number for (_, number), game in first_attempts(session.user, [contest]).items() if game.is_over}
        round_number = min(set(range(1, contest.deals + 1)) - over, default=contest.deals)
    deal = sealed_deals.deal_of(contest, round_number)
    session.contest, session.round, session.contest_closes_at = contest, round_number, contest.closes_at
    session.number, session.difficulty, session.face_up = deal.number, deal.difficulty, contest.face_up


def enter_round(user: User, session: GameSession) -> None:
    """`enter`, for a game from `deal_round` that is about to be stored."""
    if session.contest is None:
        return
    contest = session.contest = enter(user, session.contest)
    session.contest_closes_at = contest.closes_at
    if contest.public and not (
        (contest.has_opened, contest.game, contest.face_up) == (True, session.game, session.face_up)
        and contest.rounds.filter(round=session.round or 0, number=session.number).exists()
    ):
        raise errors.NoDealReady("The event has just been changed. Try again.")


def enter(user: User, contest: Contest) -> Contest:
    """Let the locked account start a round, and make it an entrant if it is not one yet. Gives the locked contest."""
    contest = closing.lock_to_play(contest)
    if contest.has_closed:
        raise errors.ContestClosed
    status = user.contest_entries.filter(contest=contest).values_list("status", flat=True).first()
    if status == PlayerStatus.DECLINED:
        raise errors.CannotEnter("You have left this contest.")
    if status is None:
        if contest.by_invitation:
            _use_invitation(user, contest)
        elif contest.maker_id and user.blocked_by.filter(user=contest.maker_id).exists():
            raise errors.CannotEnter
        _add_entry(user, contest)
    return contest


def _use_invitation(user: User, contest: Contest) -> None:
    invitation = user.contest_invitations.filter(contest=contest).first()
    if invitation is None or (contest.maker_id and invitations.blocked_with(user, [contest.maker_id])):
        raise errors.CannotEnter("This challenge is only for those who were invited.")
    if invitation.status == PlayerStatus.DECLINED:
        raise errors.CannotEnter("You have declined this challenge.")
    invitation.delete()


def _add_entry(user: User, contest: Contest) -> None:
    if not contest.public and _unfinished(user).filter(contest__public=False).count() >= MAX_OPEN_JOINED:
        raise errors.TooManyContests(f"You may be playing at most {MAX_OPEN_JOINED} challenges. {_MAKE_ROOM}")
    ContestEntry.objects.create(user=user, contest=contest, closes_at=contest.closes_at)


def _unfinished(user: User) -> QuerySet[ContestEntry]:
    """What the caps count. An invitation is not among it, or others could use up a player's room."""
    playing = user.contest_entries.filter(status=PlayerStatus.PLAYING, closes_at__gt=timezone.now())
    return playing.filter(contest__game__in=list(offered()))  # a hidden game's can be neither finished nor left


def standing_changed(user: User, session: GameSession) -> None:
    """Call with the account locked once a game has started or been won."""
    if session.contest_id:
        refresh_standings(user, only=session.contest_id)


def refresh_standings(user: User, *, only: UUID | None = None, merging: Sequence[User] = ()) -> None:
    """Derive the locked account's rows on contests' boards from its games, and from those of guests being merged."""
    if not user.is_active:
        return
    attempts = GameSession.objects.filter(user__in=[user, *merging])
    rows = rows_of(attempts.filter(contest=only) if only else attempts)
    standings.apply(user, standings.differing((row.standing("", user.pk) for row in rows), {}))


def standing_changes(user: User) -> list[standings.Change]:
    """How the player's rows on contests' boards differ from what the games give. It needs no lock."""
    wanted = rows_of(user.sessions.all()) if user.is_active else []
    return standings.differing((row.standing("", user.pk) for row in wanted), standings.stored_keys(user, "contest/"))


def rows_of(attempts: QuerySet[GameSession]) -> Iterator[standings.Entry]:
    """One player's row for each contest among these games."""
    return _summed(attempts.filter(set_aside=0))


def place_of(entry: QuerySet[GameSession]) -> tuple[Sequence[int], dt.datetime]:
    """Where these attempts at one contest would stand on its board. Less is better."""
    (row,) = _summed(entry)
    return row.order, row.achieved_at


def _summed(attempts: QuerySet[GameSession]) -> Iterator[standings.Entry]:
    counts = counting.counted("result__")
    for row in (
        attempts.filter(contest__isnull=False)
        .values("contest")
        .annotate(
            wins=Count("result", filter=counts),
            total_hints=Sum("result__hints", filter=counts, default=0),
            total_ms=Sum("result__time_ms", filter=counts, default=0),
            total_moves=Sum("result__moves", filter=counts, default=0),
            last_win=Max("result__finished_at", filter=counts),
            first_start=Min("created_at"),
        )
    ):
        wins, hints, time_ms, moves = row["wins"], row["total_hints"], row["total_ms"], row["total_moves"]
        yield standings.Entry(
            Contest.board_of(row["contest"]),
            (MAX_DEALS - wins, hints, time_ms, moves),
            row["last_win"] or row["first_start"],
            {"wins": wins, "hints": hints, "time_ms": time_ms, "moves": moves},
        )


def purge_deserted() -> bool:
    """Remove some challenges whose players are all gone. True if there may be more."""
    deserted = Contest.objects.filter(
        ~Exists(ContestEntry.objects.filter(contest=OuterRef("pk"))),
        ~Exists(GameSession.objects.filter(contest=OuterRef("pk"))),
        ~Exists(Invitation.objects.filter(contest=OuterRef("pk"), closes_at__gt=timezone.now())),
        public=False,
        maker=None,
    )
    with transaction.atomic():
        locked = list(deserted.select_for_update(skip_locked=True).values_list("pk", flat=True)[:PURGED_AT_ONCE])
        deserted.filter(pk__in=locked).delete()  # asked again, as someone may have entered just before the lock
    return len(locked) == PURGED_AT_ONCE
