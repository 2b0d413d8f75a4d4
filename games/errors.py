from accounts.http.problems import Invalid, Problem


class MalformedMove(Invalid):
    code, title = "malformed_move", "A move is not in this game's notation."


class StaleVersion(Problem):
    status, code, title = 409, "stale_version", "The game has changed. Go on from `session`."


class GameOver(Problem):
    status, code, title = 409, "game_over", "The game is over and takes no more changes."


class GameNotOver(Problem):
    status, code, title = 409, "game_not_over", "Only a won or abandoned game has a review."


class DailyStillOpen(Problem):
    status, code, title = 409, "daily_still_open", "A daily has no review until its board closes."


class TooManyOpenGames(Problem):
    status, code, title = 409, "too_many_open_games", "Too many games are open. Finish or abandon one."


class IdempotencyKeyReused(Problem):
    status, code, title = 409, "idempotency_key_reused", "This Idempotency-Key was used with another body."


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
