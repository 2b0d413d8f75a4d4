from collections.abc import Collection
from itertools import groupby, islice
from operator import itemgetter
from typing import TypedDict

from django.utils import timezone

from accounts.models import User
from accounts.quick_rows import QuickRows
from accounts.sql import fetch_all_prepared
from games.models.contests import Contest
from games.offer import listed
from games.selectors import dailies, sessions
from games.selectors.shapes import GameSlug

MOST_OF_A_KIND = 6  # so that the fullest home screen costs little more than an empty one
LOOKED_AT = 200  # of a kind, to find that many of the games that were asked for

_CONTESTS = QuickRows(Contest, deferred=())
# Each kind has its own room, so that invitations cannot crowd out the games in progress.
_KINDS = (
    ("created_at", "games_invitation WHERE status = 'invited' AND delivered AND closes_at > %(now)s"),
    ("joined_at", "games_contestentry WHERE status = 'playing' AND closes_at > %(now)s"),
    ("closes_at", "games_contestentry WHERE unopened AND closes_at <= %(now)s"),
)
_ON_HOME = " UNION ALL ".join(
    f"""(
        SELECT {kind}, contest.* FROM (
            SELECT {moment} AS moment, contest_id FROM {rows} AND user_id = %(me)s
            ORDER BY moment DESC, contest_id LIMIT {LOOKED_AT}
        ) mine, LATERAL (
            SELECT {", ".join(_CONTESTS.columns)} FROM games_contest
            WHERE id = mine.contest_id AND game = ANY(%(games)s::varchar[]) OFFSET 0
        ) contest
        ORDER BY mine.moment DESC, mine.contest_id LIMIT {MOST_OF_A_KIND + 1}
    )"""
    for kind, (moment, rows) in enumerate(_KINDS)
)


class HomeGame(TypedDict):
    """`open_session` is the open game that I played last."""

    game: GameSlug
    daily: dailies.Daily
    open_session: sessions.Session | None


def home_games(user: User, asked: Collection[str] | None = None) -> list[HomeGame]:
    slugs = listed(asked)
    by_last_played = sessions.own_sessions(user, None, "open", slugs).order_by("game", "-updated_at", "-created_at")
    latest = {session.game: sessions.describe(session) for session in by_last_played.distinct("game")}
    todays = dailies.todays(slugs, user)
    return [{"game": slug, "daily": todays[slug], "open_session": latest.get(slug)} for slug in slugs]


def home_contests(user: User, asked: Collection[str] | None = None) -> tuple[list[Contest], bool]:
    """The player's newest invitations, unfinished contests and unopened results; and whether there are more."""
    rows = fetch_all_prepared(_ON_HOME, {"me": user.pk, "now": timezone.now(), "games": listed(asked)})
    shown = [row[1:] for _, kind in groupby(rows, itemgetter(0)) for row in islice(kind, MOST_OF_A_KIND)]
    return [_CONTESTS.build(row) for row in shown], len(shown) < len(rows)
