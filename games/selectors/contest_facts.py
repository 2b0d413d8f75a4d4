"""What a reply about contests needs beyond their own rows. Home screens are polled, so it is in prepared statements."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from uuid import UUID

from accounts.models import User
from accounts.quick_rows import QuickRows
from accounts.services.people import NamedPlayer, named
from accounts.sql import fetch_all_prepared
from games.models import GameSession, Result
from games.models.contests import Contest

PREFERRED_ATTEMPT = ("set_aside", "-ranked", "created_at")  # orders the attempts at one round


class Facts(NamedTuple):
    """Of one contest, for one viewer. `numbers` are those of its rounds, for an entrant after the close."""

    entry_status: str | None
    invitation_status: str | None
    numbers: list[int] | None
    rematch: UUID | None
    sees_author: bool  # of the title: not gone, banned or blocked
    maker: NamedPlayer | None
    winner: NamedPlayer | None


_PLAYERS = QuickRows.of(User, "player_id", "username", "display_name", "is_guest")
_ATTEMPTS = QuickRows.of(
    GameSession, "id", "date", "ranked", "contest", "round", "contest_closes_at", "set_aside", "status", "finished_at"
)
_WINS = QuickRows.of(Result, "ranked", "held", "voided")


def _player(user_id: str) -> str:
    return f"""
        SELECT {", ".join(_PLAYERS.columns)},
            EXISTS (SELECT FROM accounts_block WHERE user_id = %(viewer)s AND blocked_id = player.id OFFSET 0) blocked
        FROM accounts_user player WHERE id = {user_id} AND is_active OFFSET 0
    """


def _mine(table: str, contest_id: str) -> str:
    return f"FROM {table} WHERE user_id = %(viewer)s AND contest_id = {contest_id}"


# OFFSET 0 keeps each part to one look-up a contest, where a join might read a whole table.
_FACTS = f"""
    SELECT entry.status,
        CASE WHEN entry.status IS NULL THEN (
            SELECT status {_mine("games_invitation", "contest.id")} AND (delivered OR status = 'declined')
        ) END,
        CASE WHEN contest.is_closed AND entry.status IS NOT NULL THEN (
            SELECT array_agg(number ORDER BY round) FROM games_contestdeal WHERE contest_id = contest.id
            HAVING count(*) = max(round)
        ) END,
        (
            SELECT next.id FROM games_contest next WHERE contest.is_closed AND next.rematch_of = contest.id AND (
                EXISTS (SELECT {_mine("games_contestentry", "next.id")} OFFSET 0)
                OR EXISTS (SELECT {_mine("games_invitation", "next.id")} AND delivered OFFSET 0)
            ) ORDER BY next.created_at LIMIT 1
        ),
        CASE WHEN contest.author_id = contest.maker_id THEN maker.blocked IS FALSE
        ELSE EXISTS (SELECT FROM ({_player("contest.author_id")}) author WHERE NOT blocked) END,
        maker.*, winner.*
    FROM unnest(%(ids)s::uuid[], %(makers)s::bigint[], %(authors)s::bigint[], %(closed)s::bool[]) WITH ORDINALITY
        contest (id, maker_id, author_id, is_closed, place)
    LEFT JOIN LATERAL (SELECT status {_mine("games_contestentry", "contest.id")} OFFSET 0) entry ON true
    LEFT JOIN LATERAL ({_player("contest.maker_id")}) maker ON true
    LEFT JOIN LATERAL (
        SELECT user_id, score FROM games_standing WHERE contest.is_closed AND board = 'contest/' || contest.id
        ORDER BY key LIMIT 1
    ) top ON (top.score ->> 'wins')::int > 0
    LEFT JOIN LATERAL ({_player("top.user_id")}) winner ON true
    ORDER BY contest.place
"""
_PREFERRED_LAST = ", ".join(name[1:] if name.startswith("-") else f"{name} DESC" for name in PREFERRED_ATTEMPT)
_MY_ATTEMPTS = f"""
    SELECT {", ".join(f"game.{column}" for column in _ATTEMPTS.columns)}, win.*
    FROM unnest(%(ids)s::uuid[]) contest (id)
    JOIN LATERAL (
        SELECT {", ".join(_ATTEMPTS.columns)}, row_number() OVER (ORDER BY {_PREFERRED_LAST}) AS place
        {_mine("games_gamesession", "contest.id")}
    ) game ON true
    LEFT JOIN LATERAL (
        SELECT {", ".join(_WINS.columns)} FROM games_result WHERE session_id = game.id OFFSET 0
    ) win ON true
    ORDER BY game.place
"""


def facts_of(contests: Sequence[Contest], viewer: User | None) -> list[Facts]:
    asked = {
        "viewer": viewer.pk if viewer else 0,
        "ids": [contest.pk for contest in contests],
        "makers": [contest.maker_id or 0 for contest in contests],
        "authors": [contest.author_id or 0 for contest in contests],
        "closed": [contest.has_closed for contest in contests],
    }
    width = len(_PLAYERS.columns) + 1
    return [
        Facts(entry, invitation, numbers, rematch, sees_author, _named(players[:width]), _named(players[width:]))
        for entry, invitation, numbers, rematch, sees_author, *players in fetch_all_prepared(_FACTS, asked)
    ]


def _named(row: list[Any]) -> NamedPlayer | None:
    *columns, blocked = row
    if blocked is None:
        return None
    player = _PLAYERS.build(columns)
    return named(player.player_id, player.shown_name, blocked=blocked)


def attempts_in_brief(contests: Sequence[Contest], viewer: User) -> dict[tuple[UUID | None, int | None], GameSession]:
    """`contests.first_attempts`, with only what it takes to say whether each counts."""
    width = len(_ATTEMPTS.columns)
    rows = fetch_all_prepared(_MY_ATTEMPTS, {"viewer": viewer.pk, "ids": [contest.pk for contest in contests]})
    attempts = (_ATTEMPTS.build(row[:width], result=_WINS.build(row[width:])) for row in rows)
    return {(attempt.contest_id, attempt.round): attempt for attempt in attempts}
