from collections.abc import Collection
from typing import TypedDict

from django.utils import timezone

from accounts.models import User
from accounts.quick_rows import QuickRows
from accounts.sql import fetch_all_prepared
from games import days
from games.models.contests import Contest
from games.offer import listed
from games.selectors import dailies, sessions
from games.selectors.shapes import GameSlug

MOST_OF_A_KIND = 10  # contests that wait for me, and those that have closed

_CONTESTS = QuickRows(Contest, deferred=())


def _latest(rows: str) -> str:
    """One more than is shown, to know if there are more. The contests are looked up in order, until that many."""
    return f"""
        SELECT mine.has_closed, mine.moment, contest.* FROM ({rows} ORDER BY moment DESC, contest_id OFFSET 0) mine,
        LATERAL (
            SELECT {", ".join(_CONTESTS.columns)} FROM games_contest
            WHERE id = mine.contest_id AND game = ANY(%(games)s::varchar[]) OFFSET 0
        ) contest
        ORDER BY mine.moment DESC, mine.contest_id LIMIT {MOST_OF_A_KIND + 1}
    """


_WAITING = """
    SELECT false AS has_closed, created_at AS moment, contest_id FROM games_invitation
    WHERE user_id = %(me)s AND status = 'invited' AND delivered AND closes_at > %(now)s
    UNION ALL SELECT false, joined_at, contest_id FROM games_contestentry
    WHERE user_id = %(me)s AND status = 'playing' AND closes_at > %(now)s
"""
_UNOPENED = """
    SELECT true AS has_closed, closes_at AS moment, contest_id FROM games_contestentry
    WHERE user_id = %(me)s AND unopened AND closes_at <= %(now)s
"""
_ON_HOME = f"({_latest(_WAITING)}) UNION ALL ({_latest(_UNOPENED)})"


class HomeGame(TypedDict):
    """`open_session` is the open game that I played last."""

    game: GameSlug
    daily: dailies.Daily
    open_session: sessions.Session | None


def home_games(user: User, asked: Collection[str] | None = None) -> list[HomeGame]:
    games: list[HomeGame] = []
    for slug in listed(asked):
        latest = sessions.own_sessions(user, slug, "open").order_by("-updated_at", "-created_at").first()
        daily = dailies.daily(slug, days.today(), user)
        games.append({"game": slug, "daily": daily, "open_session": sessions.describe(latest) if latest else None})
    return games


def home_contests(user: User, asked: Collection[str] | None = None) -> tuple[list[Contest], bool]:
    """Those that wait for the player, then those that closed and have not been opened since; and if there are more."""
    rows = fetch_all_prepared(_ON_HOME, {"me": user.pk, "now": timezone.now(), "games": listed(asked)})
    waiting, closed = ([row[2:] for row in rows if row[0] == has_closed] for has_closed in (False, True))
    shown = waiting[:MOST_OF_A_KIND] + closed[:MOST_OF_A_KIND]
    return [_CONTESTS.build(row) for row in shown], len(shown) < len(rows)
