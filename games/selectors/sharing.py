"""A shared result, as anyone with its link may see it. Until its deal is unsealed, nothing here names a card."""

import datetime as dt
import re
from typing import Annotated, TypedDict
from urllib.parse import urlencode
from uuid import UUID

from accounts.http.problems import NotFound
from accounts.http.replies import OpenEnum
from accounts.models import User
from accounts.services.people import NamedPlayer, as_seen_by
from games.models import GameSession, Status
from games.models.sharing import Share
from games.offer import offered
from games.selectors import contests, sessions
from games.selectors.shapes import GameSlug
from games.selectors.win_results import win_result

# A link in a sentence takes along the punctuation that follows it.
_PASTED_TOKEN = re.compile(r"([0-9A-Za-z]+)[\W_]*")


class ShareLink(TypedDict):
    """`text` is a few lines to paste anywhere. It names no card and no move, and ends with `url`."""

    token: str
    url: str
    text: str


class SharedGame(NamedPlayer):
    """`number` and `replay` are null while the deal is sealed. `ranked` is true for a win that counts.

    `moves` includes undone ones. `play_url` opens the same deal in the reference client. A player whom I have blocked
    has a neutral `username`.
    """

    game: GameSlug
    face_up: bool
    status: Annotated[str, OpenEnum(Status.WON.value, Status.ABANDONED.value)]
    date: dt.date | None
    contest: UUID | None
    round: int | None
    number: int | None
    ranked: bool
    offline: bool
    practice: bool
    moves: int
    hints: int
    undos: int
    time_ms: int
    active_ms: int
    finished_at: dt.datetime
    text: str
    play_url: str
    replay: sessions.Replay | None


def by_token(token: str) -> Share:
    """A banned or deleted player's links are as good as withdrawn."""
    shares = Share.objects.select_related("session__user", "session__result", "session__contest")
    shares = shares.filter(user__is_active=True, session__game__in=offered())
    typed = _PASTED_TOKEN.fullmatch(token)
    share = shares.filter(token=typed[1].lower()).first() if typed else None
    if share is None:
        raise NotFound("There is no such result. Its player may have withdrawn the link.")
    return share


def link(share: Share, origin: str) -> ShareLink:
    url = f"{origin}/s/{share.token}"
    return {"token": share.token, "url": url, "text": "\n".join([title(share.session), *summary(share.session), url])}


def shared_game(share: Share, origin: str, viewer: User | None = None) -> SharedGame:
    session, is_secret = share.session, share.session.is_secret
    result = win_result(session, placed=False)
    return {
        **as_seen_by(viewer, [session.user])[session.user_id],
        "game": session.game,
        "face_up": session.face_up,
        "status": session.status,
        "date": session.date,
        "contest": session.contest_id,
        "round": session.round,
        "number": None if is_secret else session.number,
        "ranked": result is not None and result["ranked"],
        "offline": session.offline,
        "practice": session.practice,
        "moves": session.moves_made,
        "hints": session.hints,
        "undos": session.undos,
        "time_ms": session.ms_at(session.updated_at),
        "active_ms": session.active_ms,
        "finished_at": session.updated_at,
        "text": link(share, origin)["text"],
        "play_url": origin + play_path(session),
        "replay": None if is_secret else sessions.replay(session),
    }


def play_path(session: GameSession) -> str:
    """Where the reference client deals the same cards. A closed contest takes no entrants, so its number serves."""
    if session.contest_id and session.is_secret:
        return contests.path_of(session.contest_id)
    deal = {"daily": session.date} if session.date else {"deal": session.number}
    return "/?" + urlencode({"game": session.game, **deal, **({"face_up": 1} if session.face_up else {})})


def title(session: GameSession) -> str:
    if session.contest:
        # A challenge's title is another player's words, which the reader may have blocked.
        deal = (session.contest.public and session.contest.title) or "challenge"
        deal += f", deal {session.round} of {session.contest.deals}" if session.contest.deals > 1 else ""
    else:
        deal = f"daily of {session.date}" if session.date else f"deal #{session.number}"
    return f"{session.rules.name}{' (face up)' if session.face_up else ''}: {deal}"


def summary(session: GameSession) -> list[str]:
    moves = _counted(session.moves_made, "move")
    won = f"Won in {_clock(session.ms_at(session.updated_at))} with {moves}"
    aids = f"{_counted(session.hints, 'hint')}, {_counted(session.undos, 'undo')}".capitalize()
    lines = [won if session.status == Status.WON else f"Gave up after {moves}", aids]
    result = win_result(session, placed=False)
    if result and result["why_not"] in ("voided", "held"):
        lines.append("Not on the board")
    elif session.offline:
        lines.append("Played offline")
    if session.practice:
        lines.append("Practice, not the first try")
    return lines


def _counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'' if count == 1 else 's'}"


def _clock(ms: int) -> str:
    minutes, seconds = divmod(ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
