import uuid
from datetime import timedelta

import pytest
from django.utils.html import strip_tags

from games.models import GameSession
from games.models.operations import WinRate
from games.services import day_totals, results
from solver_worker import tasks
from tests.admin.pages import DAILIES, fast_win, listed, page_of
from tests.players import TRIPEAKS, ok

NOTHING_PLAYED = {"attempts": 0, "wins": 0, "unaided_wins": 0, "counted_at": "2027-01-01T00:00:00Z"}


@pytest.fixture(autouse=True)
def _no_hurry(monkeypatch):
    monkeypatch.setattr(day_totals, "SLICE_SECONDS", 600)


def test_a_daily_shows_its_first_attempts_and_how_many_won(viewer, new_player, wins, clock):
    loser, looker, other_mode = new_player(), new_player(), new_player()
    loser.abandon(loser.move(loser.start(TRIPEAKS, deal="daily"), "draw"))
    looker.start(TRIPEAKS, deal="daily")
    other_mode.move(other_mode.start(TRIPEAKS, deal="daily", face_up=True), "draw")
    assert listed(viewer, DAILIES)[0].classic is None
    tasks.count_days()
    [daily] = listed(viewer, DAILIES)
    assert daily.classic == {"attempts": 3, "wins": 2}
    assert '<td class="field-attempts">3</td><td class="field-real_wins">67%</td>' in viewer.get(DAILIES).text
    assert "0 won of 1" in page_of(viewer, DAILIES, daily)


def test_an_old_import_starts_no_backfill(guest, wins):
    tasks.count_days()
    expected = set(WinRate.objects.values_list("date", "game", "face_up", "kind", "attempts"))
    old = {"id": str(uuid.uuid4()), "game": TRIPEAKS, "number": 1, "started_at": "2020-06-01T12:00:00Z"}
    ok(guest.post("/sessions/import", **old, moves=["draw"], move_times_ms=[1000]), 201)
    WinRate.objects.create(date="2021-01-01", game=TRIPEAKS, face_up=False, kind="easy", **NOTHING_PLAYED)
    tasks.count_days()
    assert set(WinRate.objects.values_list("date", "game", "face_up", "kind", "attempts")) == expected


def test_a_closed_day_is_counted_once_more_after_a_week(wins, clock):
    def wins_after(**wait):
        clock.shift(timedelta(**wait))
        tasks.count_days()
        return WinRate.objects.get(date="2027-03-10", game=TRIPEAKS, face_up=False, kind="daily").wins

    assert wins_after(days=32) == 2  # as after an upgrade: days long past are counted too
    WinRate.objects.all().delete()
    clock.shift(timedelta(days=-31))
    assert wins_after(seconds=0) == 2
    results.set_voided(wins[0], voided=True)
    assert wins_after(days=1) == 2
    assert wins_after(days=6) == 1
    results.set_voided(wins[1], voided=True)
    assert wins_after(days=8) == 1


def test_the_dashboard_shows_each_bands_real_win_rate(viewer, player):
    def start(band, **wish):
        session = player.start(TRIPEAKS, deal="winnable", **wish)
        GameSession.objects.filter(pk=session["id"]).update(difficulty=band)
        return session

    player.win(start("easy"))
    player.win(player.undo(player.move(start("easy"), "draw")))
    player.move(start("easy"), "draw")
    start("easy")
    player.win(start("easy", face_up=True))
    player.abandon(player.move(start("hard"), "draw"))
    fast_win(player)
    tasks.count_days()
    text = " ".join(strip_tags(viewer.get("/admin/").text.replace("<br>", " ")).split())
    assert "TriPeaks 67% of 3 33% unaided no games 0% of 1 0% unaided" in text


def test_the_dashboard_says_what_its_win_rates_leave_out(viewer):
    assert "Dailies and contests are left out" in viewer.get("/admin/").text
