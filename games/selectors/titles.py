"""What operators call things, on the admin's pages and in its log."""

import re
from datetime import datetime

from django.conf import settings

from accounts.models import User
from games.models import DailyDeal, Result
from games.models.contests import Contest
from games.models.series import EventSeries, Every
from games.registry import GAMES
from games.repeat_times import on_the_clock

_DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")


def game(slug: str) -> str:
    """The slug itself, for a game that is no longer offered."""
    return GAMES[slug].rules.name if slug in GAMES else slug


def mode(slug: str, *, face_up: bool) -> str:
    return f"{game(slug)}, face up" if face_up else game(slug)


def daily(deal: DailyDeal) -> str:
    return f"{game(deal.game)} daily of {deal.date}"


def result(win: Result) -> str:
    return f"{game(win.game)} result {win.pk} of {player(win.user)}"


def player(user: User) -> str:
    """A guest's display name is not reserved, so it never stands alone."""
    return user.username if user.shown_name == user.username else f"{user.shown_name} ({user.username})"


def quoted(text: str) -> str:
    """A player's text, isolated as by <bdi>, so that it cannot reorder the words around it."""
    return f"“\u2068{_DIRECTION_CONTROLS.sub('', text)}\u2069”"


def contest(row: Contest) -> str:
    """A challenge always starts with that word, so that no title passes for an event's."""
    if row.public:
        return row.title
    made = f"Challenge by {player(row.maker) if row.maker else 'a deleted account'}"
    return f"{made}: {quoted(row.title)}" if row.title else made


def moment(when: datetime) -> str:
    """In the service's time zone, by which events are run."""
    return f"{on_the_clock(when):%Y-%m-%d %H:%M} {settings.SOLITAIRE_TIME_ZONE}"


def span(start: datetime, end: datetime) -> str:
    return f"{on_the_clock(start):%Y-%m-%d %H:%M} to {moment(end)}"


def period(series: EventSeries) -> str:
    first = on_the_clock(series.opens_at)
    day = {Every.WEEK: f" on {first:%A}", Every.MONTH: f" on day {series.day_of_month}"}.get(Every(series.every), "")
    return f"{series.get_every_display()}{day} at {first:%H:%M} {settings.SOLITAIRE_TIME_ZONE}"
