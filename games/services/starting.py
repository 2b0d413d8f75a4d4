"""Starting a game session, or finding the one that the request already started."""

import datetime as dt
from dataclasses import astuple, dataclass

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.http.problems import AccountRequired
from accounts.models import User
from accounts.services import users
from games import days, errors
from games.models import DailyDeal, Deal, DealKind, GameSession
from games.registry import GAMES, Game
from games.selectors import supply
from games.selectors.dailies import stored_daily
from games.services import deals
from games.services.digests import digest

MAX_OPEN_GAMES = 1000


@dataclass(frozen=True)
class NewGame:
    """What the client asked for. None leaves it to the player's settings."""

    game: str
    deal: str | None = None
    number: int | None = None
    date: dt.date | None = None
    face_up: bool | None = None
    difficulty: str | None = None


class _PoolRanOut(Exception):
    """Leaves the transaction, so that no search runs inside it."""


def start(user: User, wish: NewGame, idempotency_key: str = "") -> tuple[GameSession, bool]:
    """The session, and whether it is new."""
    game, now = GAMES[wish.game], timezone.now()
    session = GameSession(
        user=user,
        game=game.slug,
        deal=_kind(user, game, wish),
        face_up="face_up" in game.rules.options and (user.face_up if wish.face_up is None else wish.face_up),
        idempotency_key=idempotency_key,
        idempotent_request=digest(*astuple(wish)) if idempotency_key else "",
        created_at=now,
        updated_at=now,
    )
    if session.deal == DealKind.DAILY:
        if user.is_guest:
            raise AccountRequired("The daily needs a registered account. Registering keeps a guest's games.")
        session.date = wish.date or days.day_of(now)
        _deal_out(session, stored_daily(game.slug, session.date) or deals.daily_on_the_spot(game, session.date))
    elif session.deal != DealKind.WINNABLE:
        session.number = wish.number or deals.short_number()
    try:
        return _store(session, wish.difficulty)
    except _PoolRanOut:
        deal = deals.pool_deal_on_the_spot(game, wish.difficulty) or _any_of(_pool(game.slug, wish.difficulty))
        if deal is None:
            raise errors.NoDealReady from None
        _deal_out(session, deal)
        return _store(session, wish.difficulty)


def _kind(user: User, game: Game, wish: NewGame) -> DealKind:
    if wish.number is not None:
        return DealKind.NUMBER
    if wish.deal == DealKind.DAILY:
        return DealKind.DAILY
    by_setting = wish.deal is None and "winnable" in game.rules.options and user.winnable
    proved = wish.deal == DealKind.WINNABLE or wish.difficulty or by_setting or game.rules.always_winnable
    return DealKind.WINNABLE if proved else DealKind.RANDOM


def _deal_out(session: GameSession, deal: Deal | DailyDeal) -> None:
    session.number, session.difficulty = deal.number, deal.difficulty


@transaction.atomic
def _store(session: GameSession, difficulty: str | None) -> tuple[GameSession, bool]:
    # Without the lock, two requests at once could each start the daily, or be dealt the same pool deal.
    mine = users.lock(session.user_id).sessions.all()
    if earlier := _repeated(mine, session) or _daily_to_resume(mine, session):
        return earlier, False
    # The daily is exempt: a streak should not be lost to old games that were left open.
    is_todays = session.date == days.day_of(session.created_at)
    if not is_todays and mine.filter(finished_at=None).count() >= MAX_OPEN_GAMES:
        raise errors.TooManyOpenGames(f"At most {MAX_OPEN_GAMES} games may be open. Finish or abandon one.")
    attempts = mine.filter(game=session.game)
    if not session.number:
        unplayed = _pool(session.game, difficulty).exclude(Exists(attempts.filter(number=OuterRef("number"))))
        if (deal := _any_of(unplayed)) is None:
            raise _PoolRanOut
        _deal_out(session, deal)
    may_rank = is_todays or session.deal in (DealKind.RANDOM, DealKind.WINNABLE)
    same_deal = attempts.filter(number=session.number)
    is_first = not same_deal.exists()
    session.ranked = may_rank and is_first
    if not is_first and session.deal == DealKind.NUMBER:
        # Or the copy, face up and with hints, would scout for the ranked attempt.
        same_deal.filter(ranked=True, finished_at=None, date=None).update(ranked=False)
    session.save(force_insert=True)
    return session, True


def _repeated(mine: QuerySet[GameSession], session: GameSession) -> GameSession | None:
    earlier = mine.filter(idempotency_key=session.idempotency_key).first() if session.idempotency_key else None
    if earlier and earlier.idempotent_request != session.idempotent_request:
        raise errors.IdempotencyKeyReused
    return earlier


def _daily_to_resume(mine: QuerySet[GameSession], session: GameSession) -> GameSession | None:
    """While its board is open a daily has one attempt, however that went. After that it can be played again."""
    if session.date is None:
        return None
    attempts = mine.filter(game=session.game, date=session.date).order_by("created_at")
    return (attempts if session.is_secret else attempts.filter(finished_at=None)).first()


def _pool(slug: str, difficulty: str | None) -> QuerySet[Deal]:
    pool = supply.pool(slug).only("number", "difficulty")
    return pool.filter(difficulty=difficulty) if difficulty else pool


def _any_of(pool: QuerySet[Deal]) -> Deal | None:
    """The next after a random number, which an index finds at once; ORDER BY random() reads the whole pool."""
    ordered = pool.order_by("number")
    return ordered.filter(number__gte=deals.short_number()).first() or ordered.first()
