"""Slow, lost and refused requests. Faults are made inside the browser, between it and the real service."""

import pytest
from playwright.sync_api import expect

from tests.players import RUSSIAN_POINT, TRIPEAKS, ok

MOVES = "**/moves"


def bodies_sent(tab):
    sent = []
    tab.page.on("request", lambda request: request.url.endswith("/moves") and sent.append(request.post_data_json))
    return sent


def lose_reply(route):
    route.fetch()
    route.abort()


def test_quick_taps_go_as_one_batch_and_an_illegal_one_costs_only_itself(new_tab, device):
    tab, held = new_tab(device, animated=True).deal(TRIPEAKS, 1), []
    sent = bodies_sent(tab)
    tab.page.route(MOVES, lambda route: held.append(route), times=1)
    tab.tap("3C", "4C", "9D", "3C", "5C", "draw", "draw")  # 9D does not fit, and 3C is already on its way
    held.pop().continue_()
    assert tab.moves() == ["3C>w", "4C>w", "5C>w", "draw", "draw"]
    assert [body["moves"] for body in sent] == [
        ["3C"],
        ["4C", "9D", "5C", "draw", "draw"],
        ["4C", "5C", "draw", "draw"],
    ]
    tab.assert_shows_the_servers_board()


def test_a_lost_reply_is_retried_and_the_move_counts_once(tab):
    sent = bodies_sent(tab.deal(RUSSIAN_POINT, 1))
    tab.page.route(MOVES, lose_reply, times=1)
    tab.tap("draw", "draw")
    assert tab.moves() == ["draw", "draw"]
    assert [body["version"] for body in sent] == [0, 0, 1]
    tab.assert_shows_the_servers_board()


def test_a_lost_reply_to_a_new_deal_starts_one_game(tab):
    tab.page.route("**/sessions", lose_reply, times=1)
    assert [session["id"] for session in ok(tab.visit().player.get("/sessions"))["results"]] == [tab.session()["id"]]


def test_moves_made_offline_are_sent_when_the_connection_is_back(tab):
    tab.deal(RUSSIAN_POINT, 1).page.context.set_offline(True)
    tab.tap("AS", "AH")
    expect(tab.banner).to_contain_text("No connection")
    tab.page.context.set_offline(False)
    assert tab.moves() == ["AS>f", "AH>f"]
    expect(tab.banner).to_be_hidden()


@pytest.mark.parametrize(("status", "code"), [(429, "rate_limited"), (503, "database_unavailable")])
def test_a_busy_server_is_asked_again_when_it_says(tab, status, code):
    tab.page.clock.install()
    sent = bodies_sent(tab.deal(RUSSIAN_POINT, 1))
    refusal = {"status": status, "code": code, "detail": "Later.", "retry_after": 600}
    reply = {"status": status, "json": refusal, "content_type": "application/problem+json"}
    tab.page.route(MOVES, lambda route: route.fulfill(**reply), times=1)
    tab.tap("AS")
    expect(tab.banner).to_contain_text("Trying again in 600 s")
    tab.page.clock.fast_forward(300_000)
    assert (len(sent), tab.session()["move_count"]) == (1, 0)
    tab.page.clock.fast_forward(300_000)
    assert tab.moves() == ["AS>f"]


def test_a_stale_tab_catches_up_and_plays_on(tab):
    tab.deal(RUSSIAN_POINT, 1).player.move(tab.session(), "AS")
    tab.tap("draw")
    expect(tab.toast).to_contain_text("went on somewhere else")
    tab.assert_shows_the_servers_board()
    tab.tap("AH")
    assert tab.moves() == ["AS>f", "AH>f"]


def test_a_screen_that_failed_to_load_can_be_tried_again(tab):
    tab.visit().page.route("**/me/stats", lambda route: route.abort(), times=1)
    expect(tab.go_to("Statistics").sheet).to_contain_text("cannot be reached")
    expect(tab.choose("Try again").sheet).to_contain_text("Not played yet.")


def test_a_guest_whose_token_expired_goes_on_as_a_new_guest(tab):
    ok(tab.deal(RUSSIAN_POINT, 1).player.post("/auth/logout"), 204)
    tab.tap("draw")
    expect(tab.toast).to_contain_text("new guest")
    tab.settle().tap("draw")
    assert tab.moves() == ["draw"]
