"""The end of a game. A win, an abandon and an import all pass through here."""

from accounts.models import User
from games.models import GameSession, Status
from games.services import feed, hooks, progress, results, tallies


def game_ended(user: User, session: GameSession) -> None:
    """Call this in the transaction that stored the session's end, with the account locked."""
    win = results.record(user, session) if session.status == Status.WON else None
    tallies.add(user, session, win)
    hooks.game_ended(feed.game_finished(user, session, win))
    progress.round_ended(user, session)
