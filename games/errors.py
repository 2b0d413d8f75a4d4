from accounts.errors import IdempotencyKeyReused as IdempotencyKeyReused  # released under this module's name
from accounts.http.problems import Invalid, Problem


class MalformedMove(Invalid):
    code, title = "malformed_move", "A move is not in this game's notation."


class StaleVersion(Problem):
    status, code, title = 409, "stale_version", "The game has changed. Go on from `session`."


class GameOver(Problem):
    status, code, title = 409, "game_over", "The game is over and takes no more changes."


class GameNotOver(Problem):
    status, code, title = 409, "game_not_over", "This needs a game that is won or abandoned."


class DailyStillOpen(Problem):
    status, code, title = 409, "daily_still_open", "A sealed deal has no review until its board closes."


class TooManyOpenGames(Problem):
    status, code, title = 409, "too_many_open_games", "Too many games are open. Finish or abandon one."


class ImportConflict(Problem):
    status, code, title = 409, "import_conflict", "The stored game has gone another way. Go on from `session`."


class TooManyContests(Problem):
    status, code, title = 409, "too_many_contests", "Too many of your challenges are open."


class ContestNotOpen(Problem):
    status, code, title = 409, "contest_not_open", "The contest has not opened yet."


class ContestClosed(Problem):
    status, code, title = 409, "contest_closed", "The contest has closed, so no round can be started."


class ContestStillOpen(Problem):
    status, code, title = 409, "contest_still_open", "Entrants' games stay secret until the contest closes."


class ContestHasEntrants(Problem):
    status, code, title = 409, "contest_has_entrants", "Someone has started playing, so it cannot be cancelled."


class CannotEnter(Problem):
    status, code, title = 403, "cannot_enter", "You cannot enter this challenge."


class NotAnEntrant(Problem):
    status, code, title = 403, "not_an_entrant", "Only a contest's entrants may see each other's games."


class NotTheMaker(Problem):
    status, code, title = 403, "not_the_maker", "Only a challenge's maker may remove it."


class NoRematch(Problem):
    status, code, title = 409, "no_rematch", "This contest cannot have a rematch."


class NoTitle(Problem):
    status, code, title = 409, "no_title", "This contest has no title that another player wrote."


class SwitchedOff(Problem):
    status, code, title = 409, "switched_off", "The operator has switched this off for now."


class DailyNotOver(Problem):
    status, code, title = 409, "daily_not_over", "Practice starts once your attempt at today's daily is over."


class ImpossibleTime(Problem):
    status, code, title = 422, "impossible_time", "A time runs backwards, or is in the future."


class IllegalMove(Problem):
    status, code, title = 422, "illegal_move", "The rules do not allow a move."


class NothingToUndo(Problem):
    status, code, title = 422, "nothing_to_undo", "There are not that many moves to undo."


class NothingToRedo(Problem):
    status, code, title = 422, "nothing_to_redo", "There are not that many moves to redo."


class TooManyMoves(Problem):
    status, code, title = 422, "too_many_moves", "The game has as many moves as it may hold. Undo some."


class NoDealReady(Problem):
    status, code, title = 503, "no_deal_ready", "No proved deal is ready yet. Try again in a moment."
    retry_after = 2
