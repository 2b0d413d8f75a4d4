from datetime import timedelta

from games.models import Result
from games.services import results
from tests.players import RUSSIAN_POINT, TRIPEAKS, ok


def stats(player, game=TRIPEAKS, *, face_up=False):
    [row] = [row for row in ok(player.get("/me/stats"))["results"] if (row["game"], row["face_up"]) == (game, face_up)]
    return row


def test_records_keep_assisted_wins_apart(player, clock):
    def win(number, seconds, *, hint=False):
        session = player.start(TRIPEAKS, number=number)
        if hint:
            player.hint(session)
        clock.shift(seconds)
        return player.win(session)

    first, second, assisted = win(1, 60), win(2, 100), win(3, 30, hint=True)
    clock.shift(1)
    player.abandon(player.move(player.start(TRIPEAKS), "draw"))
    win(1, 80)
    player.move(player.start(TRIPEAKS), "draw")
    assert stats(player) == {
        "game": TRIPEAKS,
        "face_up": False,
        "played": 6,
        "won": 4,
        "lost": 1,
        "in_progress": 1,
        "win_rate": 0.8,
        "current_streak": 1,
        "best_streak": 3,
        "daily_streak": {"current": 0, "best": 0},
        "best_time_ms": 60_000,
        "mean_time_ms": 80_000,
        "fewest_moves": min(first["move_count"], second["move_count"]),
        "best_run": max(first["board"]["best_run"], second["board"]["best_run"]),
        "assisted": {
            "won": 1,
            "best_time_ms": 30_000,
            "mean_time_ms": 30_000,
            "fewest_moves": assisted["move_count"],
            "best_run": assisted["board"]["best_run"],
        },
    }
    assert stats(player, face_up=True)["played"] == stats(player, RUSSIAN_POINT)["played"] == 0


def test_a_game_counts_from_its_first_move_even_if_that_is_undone(player):
    player.abandon(player.start(TRIPEAKS))
    assert (stats(player)["played"], stats(player)["win_rate"]) == (0, None)
    player.abandon(player.undo(player.move(player.start(TRIPEAKS), "draw")))
    assert (stats(player)["played"], stats(player)["win_rate"]) == (1, 0)


def test_an_idle_game_counts_as_lost_until_it_is_taken_up_again(clock, player):
    session = player.move(player.start(TRIPEAKS, number=1), "draw")
    clock.shift(timedelta(days=7, seconds=1))
    assert (stats(player)["lost"], stats(player)["in_progress"]) == (1, 0)
    player.win(player.undo(session))
    assert (stats(player)["lost"], stats(player)["won"]) == (0, 1)


def test_a_voided_win_sets_no_record(player):
    player.win(player.start(TRIPEAKS))
    results.set_voided(Result.objects.get(), voided=True)
    row = stats(player)
    assert (row["won"], row["lost"], row["best_time_ms"], row["best_run"]) == (0, 1, None, None)


def test_the_daily_streak_spans_both_modes_as_the_daily_shows_it(clock, player):
    for face_up in (False, True):
        clock.shift(timedelta(days=1))
        player.win(player.start(TRIPEAKS, deal="daily", face_up=face_up))
    shown = ok(player.get("/games/tripeaks/daily"))["streak"]
    assert shown == {"current": 2, "best": 2}
    assert stats(player)["daily_streak"] == stats(player, face_up=True)["daily_streak"] == shown
