"""The home screen, the order of play, and active time."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.db import connection

from games.models import GameSession
from tests.players import BOTH_GAMES, TRIPEAKS, ok, problem, stored

pytestmark = pytest.mark.usefixtures("clock")


def test_home_is_what_the_separate_routes_give(guest, clock):
    older, _, given_up = guest.start(TRIPEAKS), guest.start(TRIPEAKS), guest.start(TRIPEAKS)
    clock.shift(1)
    guest.move(older, "draw")
    clock.shift(1)
    guest.abandon(given_up)
    dailies = [ok(guest.get(f"/games/{game}/daily")) for game in BOTH_GAMES]
    assert ok(guest.get("/me/home")) == {
        "user": ok(guest.get("/me")),
        "games": [
            {"game": game, "daily": daily, "open_session": session}
            for game, daily, session in zip(BOTH_GAMES, dailies, [None, guest.read(older)], strict=True)
        ],
        "contests": [],
        "more_contests": False,
    }


def test_last_played_first_pages_through_open_and_finished_games(guest, clock):
    games = [guest.start(number=1) for _ in range(7)]
    order = [3, 0, 6, 2, 4]
    for index in order:
        clock.shift(1)
        guest.abandon(games[index]) if index % 3 else guest.move(games[index], "draw")
    seen, url = [], "/sessions?order=updated&limit=2"
    while url:
        page = ok(guest.get(url))
        seen += [row["id"] for row in page["results"]]
        url = page["next"]
    untouched = sorted([games[1]["id"], games[5]["id"]], reverse=True)
    assert seen == [games[index]["id"] for index in reversed(order)] + untouched
    assert problem(guest.get("/sessions", order="updated", cursor="MjAyNi0wMS0wMSB4")) == (400, "invalid")


def play_with_gaps(player, clock, seconds):
    session = player.start(TRIPEAKS, number=1)
    for gap in seconds:
        clock.shift(gap)
        session = player.move(session, "draw")
    return session


def test_active_time_leaves_out_the_first_wait_and_long_gaps(guest, clock):
    session = play_with_gaps(guest, clock, [500, 2, 10 * 3600, 5])
    assert session["active_ms"] == 2000 + 60_000 + 5000
    clock.shift(4)
    session = guest.undo(session)
    clock.shift(30)
    assert guest.abandon(session)["active_ms"] == 71_000


def test_the_upgrade_gives_earlier_games_the_times_that_play_gives(guest, clock):
    games = [play_with_gaps(guest, clock, gaps) for gaps in ([], [9], [500, 2, 10 * 3600, 5])]
    GameSession.objects.update(active_ms=0, paced_ms=0)
    import_module("games.migrations.0006_fill_active_times").fill(None, SimpleNamespace(connection=connection))
    assert [(stored(game).active_ms, stored(game).paced_ms) for game in games] == [(0, 0), (0, 0), (67_000, 8000)]
