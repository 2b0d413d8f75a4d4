"""Weekly and monthly score boards, and the winners of the period before."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from accounts import names
from accounts.services import bans
from games.models import Result, Standing
from games.registry import GAMES
from games.rules.protocol import keeps_score
from games.services import results, standings
from tests.players import TRIPEAKS, Player, ok, problem

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def win(monkeypatch, clock):
    """A real win, which is recorded with the given score."""

    def play(player, score, day=None, hour=12, *, hint=False):
        clock.move_to(datetime(2026, *day, hour, tzinfo=UTC)) if day else clock.shift(1)
        monkeypatch.setattr(results, "score_of", lambda rules, position: score)
        session = player.start(TRIPEAKS)
        while Result.objects.filter(session__number=session["number"]).exists():  # a merge would unrank it
            session = player.start(TRIPEAKS)
        if hint:
            player.hint(session)
        return Result.objects.get(session=player.win(session)["id"])

    return play


def best(viewer, period, date):
    rows = viewer.board(TRIPEAKS, "score", period=period, date=date)["results"]
    return [(row["score"], row["achieved_at"][5:10]) for row in rows]


def rows():
    return list(Standing.objects.order_by("board", "key").values_list("board", "key", "score"))


def test_a_period_has_the_first_of_my_best_unaided_scores_in_it(win, player, anyone):
    for score, day in ((90, (3, 2)), (50, (3, 30)), (70, (3, 31)), (70, (4, 1)), (-5, (4, 6))):
        win(player, score, day)
    win(player, 999, hint=True)
    assert [best(anyone, "week", date) for date in ("2026-03-08", "2026-03-09", "2026-04-05", "2026-04-06")] == [
        [(90, "03-02")],
        [],
        [(70, "03-31")],
        [(-5, "04-06")],
    ]
    assert best(anyone, "month", "2026-03-15") + best(anyone, "month", "2026-04-01") == [(90, "03-02"), (70, "04-01")]
    assert anyone.board(TRIPEAKS, "score")["results"][0]["score"] == 90
    assert standings.all_changes(player.user) == []


def test_a_period_turns_at_midnight_in_the_services_zone(win, player, anyone, settings):
    settings.SOLITAIRE_TIME_ZONE = ZoneInfo("Asia/Tokyo")
    win(player, 10, (3, 8), 14)
    win(player, 20, (3, 8), 15)
    assert [best(anyone, "week", date)[0][0] for date in ("2026-03-08", "2026-03-09")] == [10, 20]
    assert standings.all_changes(player.user) == []


def test_a_void_a_ban_a_merge_and_registering_derive_the_same_rows(win, player, guest, anyone):
    win(player, 30)
    top = win(player, 80)
    before, account = rows(), player.user
    results.set_voided(top, voided=True)
    assert best(anyone, "week", "2026-03-02") == [(30, "03-02")]
    results.set_voided(top, voided=False)
    bans.ban(account)
    assert rows() == []
    bans.lift(account)
    assert rows() == before
    win(guest, 95, (3, 3))
    guest.login("owner")
    assert best(anyone, "month", "2026-03-02") == [(95, "03-03")]
    newcomer = Player.guest()
    win(newcomer, 40)
    newcomer.register("newcomer")
    assert best(anyone, "week", "2026-03-02") == [(95, "03-03"), (40, "03-03")]


@pytest.mark.parametrize("board", ["score", "wins"])
def test_a_board_names_the_winners_of_the_period_before(board, win, new_player, anyone, clock):
    players = [new_player(name) for name in ("first", "second", "third", "fourth")]
    for index, player in enumerate(players):
        win(player, 100 - index)
    podium = anyone.board(TRIPEAKS, board)["results"][:3]
    clock.move_to(datetime(2026, 4, 1, tzinfo=UTC))
    for query in ({"period": "month"}, {"period": "week", "date": "2026-03-15"}):
        assert anyone.board(TRIPEAKS, board, **query)["last_winners"] == podium
    for query in ({}, {"period": "week"}, *({"period": period, "date": "0001-01-01"} for period in ("week", "month"))):
        assert anyone.board(TRIPEAKS, board, **query)["last_winners"] == []

    def seen(**query):
        winners = players[3].board(TRIPEAKS, board, period="month", **query)["last_winners"]
        return [(row["rank"], row["username"]) for row in winners]

    ok(players[3].request("put", f"/me/blocks/{players[0].user.player_id}"), 204)
    ok(players[3].request("put", f"/me/following/{players[2].user.player_id}"), 204)
    bans.ban(players[1].user)
    assert seen() == [(1, names.BLOCKED_NAME), (2, "third"), (3, "fourth")]
    assert seen(among="following") == [(1, "third"), (2, "fourth")]


@pytest.mark.parametrize("game", GAMES)
def test_only_a_game_that_keeps_a_score_has_these_boards(game, anyone):
    reply = anyone.get(f"/games/{game}/leaderboards/score", period="week")
    if keeps_score(GAMES[game].rules):
        assert ok(reply)["date"] == "2026-03-02"
    else:
        assert problem(reply) == (404, "not_found")
