"""Leaderboards and statistics."""

import datetime as dt
from typing import TypedDict

from accounts.http.operations import Access, Call, Endpoint, Operation
from accounts.http.paging import BAD_CURSOR, next_url
from accounts.http.problems import Invalid, NotAuthenticated, NotFound
from games import days
from games.api.inputs import LeaderboardQuery, game_named
from games.registry import Game
from games.selectors import boards, leaderboards, stats
from games.selectors.leaderboards import LeaderboardRow
from games.selectors.shapes import GameSlug

TAG = "Rankings"


class Leaderboard(TypedDict):
    """`date` is the first day of the period. `me` is null unless I am signed in and on the board."""

    game: GameSlug
    board: str
    period: str
    date: dt.date | None
    face_up: bool
    total: int
    me: LeaderboardRow | None
    results: list[LeaderboardRow]
    next: str | None


def _period_and_day(call: Call, game: Game, board: str) -> tuple[str, dt.date]:
    if board not in boards.boards_of(game):
        raise NotFound(f"There is no such board. {game.rules.name} has: {', '.join(boards.boards_of(game))}.")
    if call.data["face_up"] and "face_up" not in game.rules.options:
        raise Invalid({"face_up": [f"{game.rules.name} has no face-up mode."]})
    periods = boards.PERIODS[board]
    period = call.data.get("period", periods[0])
    if period not in periods:
        raise Invalid({"period": [f"The board {board} has: {', '.join(periods)}."]})
    if "date" in call.data and period not in boards.DATED_PERIODS:
        raise Invalid({"date": [f"The period {period} takes no date."]})
    day = call.data.get("date") or (days.oldest_open_day() if period == "current" else days.today())
    if day > days.today():
        raise NotFound(f"There is no board for {day} yet.")
    return period, day


class Leaderboards(Endpoint):
    @Operation(
        "getLeaderboard", TAG, Leaderboard, access=Access.PUBLIC, query=LeaderboardQuery, errors=(NotAuthenticated,)
    )
    def get(self, call: Call, game: str, board: str) -> Leaderboard:
        """Read a page of a leaderboard, with my rank.

        No two rows share a rank: of equal scores, the earlier one comes first.
        """
        period, day = _period_and_day(call, game_named(game), board)
        face_up, around_me = call.data["face_up"], "around" in call.data
        if "cursor" in call.data and not leaderboards.is_key(call.data["cursor"]):
            raise Invalid({"cursor": [BAD_CURSOR]})
        page = leaderboards.read(
            boards.prefix(game, face_up=face_up) + boards.suffix(board, period, day),
            call.user if around_me else call.viewer,
            limit=call.data["limit"],
            after=call.data.get("cursor", b""),
            around_me=around_me,
        )
        # The date is pinned, so that midnight between two pages does not change the board.
        pinned = day.isoformat() if period in boards.DATED_PERIODS else None
        return {
            "game": game,
            "board": board,
            "period": period,
            "date": boards.first_day(period, day),
            "face_up": face_up,
            "total": page.total,
            "me": page.me,
            "results": page.rows,
            "next": next_url(call, page.more_after, around=None, date=pinned) if page.more_after else None,
        }


class MyStats(Endpoint):
    @Operation("getStats", TAG, stats.Stats, limit="reads")
    def get(self, call: Call) -> stats.Stats:
        """Read my statistics, by game and mode."""
        return stats.stats(call.user)
