"""Leaderboards and statistics."""

import datetime as dt

from accounts.http.operations import Access, Call, Endpoint, Operation
from accounts.http.problems import Invalid, NotAuthenticated, NotFound
from games import days
from games.api.board_pages import BoardQuery, BoardRows, board_page
from games.api.inputs import LeaderboardQuery, game_named
from games.listing import GamesQuery
from games.offer import listed
from games.registry import Game
from games.selectors import boards, leaderboards, stats
from games.selectors.leaderboards import LeaderboardRow
from games.selectors.shapes import GameSlug
from games.services import tallies

TAG = "Rankings"
LAST_WINNERS = 3


class GameBoardQuery(BoardQuery, LeaderboardQuery):
    pass


class Leaderboard(BoardRows):
    """`date` is the first day of the period. `me` is null unless I am signed in and on the board.

    `next` and `previous` are the URLs of the pages below and above this one. `last_winners` are the top three of the
    week or month before, and empty for any other period.
    """

    game: GameSlug
    board: str
    period: str
    date: dt.date | None
    face_up: bool
    last_winners: list[LeaderboardRow]


def _period_and_day(query: LeaderboardQuery, game: Game, board: str) -> tuple[str, dt.date]:
    if board not in boards.boards_of(game):
        raise NotFound(f"There is no such board. {game.rules.name} has: {', '.join(boards.boards_of(game))}.")
    if query.face_up and "face_up" not in game.rules.options:
        raise Invalid.of("face_up", "no_such_mode", f"{game.rules.name} has no face-up mode.")
    periods = boards.PERIODS[board]
    period = query.period or periods[0]
    if period not in periods:
        raise Invalid.of("period", "invalid_choice", f"The board {board} has: {', '.join(periods)}.")
    if query.date and period not in boards.DATED_PERIODS:
        raise Invalid.of("date", "conflict", f"The period {period} takes no date.")
    day = query.date or (days.oldest_open_day() if period == "current" else days.today())
    if (boards.first_day(period, day) or day) > days.today():
        raise NotFound(f"There is no board for {day} yet.")
    return period, day


def _last_winners(
    call: Call, query: GameBoardQuery, prefix: str, board: str, period: str, day: dt.date
) -> list[LeaderboardRow]:
    if (before := boards.day_in_period_before(period, day)) is None:
        return []
    stored_as = prefix + boards.suffix(board, period, before)
    return leaderboards.top(stored_as, call.viewer, LAST_WINNERS, following=bool(query.among))


class Leaderboards(Endpoint):
    @Operation("getLeaderboard", TAG, access=Access.PUBLIC, limit="boards", errors=(NotAuthenticated,))
    def get(self, call: Call, query: GameBoardQuery, game: str, board: str) -> Leaderboard:
        """Read a page of a leaderboard, with my rank.

        No two rows share a rank: of equal scores, the earlier one comes first.
        """
        period, day = _period_and_day(query, game_named(game), board)
        prefix = boards.prefix(game, face_up=query.face_up)
        # The date is pinned, so that midnight between two pages does not change the board.
        pinned = day.isoformat() if period in boards.DATED_PERIODS else None
        return {
            "game": game,
            "board": board,
            "period": period,
            "date": boards.first_day(period, day),
            "face_up": query.face_up,
            **board_page(call, prefix + boards.suffix(board, period, day), query, date=pinned),
            "last_winners": _last_winners(call, query, prefix, board, period, day),
        }


class MyStats(Endpoint):
    @Operation("getStats", TAG, limit="reads")
    def get(self, call: Call, query: GamesQuery) -> stats.Stats:
        """Read my statistics, by game and mode."""
        return stats.stats(call.user, tallies.current(call.user), listed(query.games))
