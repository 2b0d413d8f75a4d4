from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from games import analysis
from games.registry import GAMES
from tests.browser.tab import PHONE
from tests.e2e.remote import RemotePlayer
from tests.players import PASSWORD, TRIPEAKS, ok


@pytest.fixture(scope="module")
def sign_in(stack):
    account = ["--noinput", "--username=panel-root", "--email=panel-root@example.com"]
    stack.manage("createsuperuser", *account, DJANGO_SUPERUSER_PASSWORD=PASSWORD)

    def open_panel(tab, path):
        page = tab.page
        page.goto(f"{stack.url}/admin/{path}")
        page.get_by_label("Username or email").fill("panel-root@example.com")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Log in").dblclick()
        page.wait_for_url(f"{stack.url}/admin/{path}")
        return page

    return open_panel


def test_an_operator_steps_through_a_game_by_key_and_by_click(tab, stack, sign_in):
    player = RemotePlayer.signed_up(stack)
    session = player.move(player.start(number=1), "AS", "AH", "draw")
    page = sign_in(tab, f"games/gamesession/{session['id']}/change/")
    replay = page.locator("#replay")
    expect(replay).to_contain_text("Move 3 of 3")
    last_board = replay.locator(".felt").inner_html()

    for _ in range(5):
        page.keyboard.press("ArrowLeft")
    expect(replay).to_contain_text("Move 0 of 3")
    assert replay.locator(".felt").inner_html() != last_board
    page.get_by_role("link", name="Forward").click()
    page.wait_for_url("**?step=1")
    page.reload()
    expect(replay).to_contain_text("Move 1 of 3")


def test_a_double_click_makes_one_key_and_shows_its_secret(tab, sign_in):
    page = sign_in(tab, "games/servicekey/")
    page.get_by_role("link", name="Make key").click()
    page.get_by_label("Name").fill("Double click")
    page.get_by_label("Reason").fill("Trying it")
    page.get_by_role("button", name="Make key").dblclick(delay=30)
    expect(page.locator(".secret")).to_contain_text("ssk_")
    page.get_by_role("link", name="Done").click()
    expect(page.locator("#result_list").get_by_text("Double click")).to_have_count(1)


def test_a_long_name_fits_the_queue_and_its_game_is_voided_on_a_phone(new_tab, stack, sign_in):
    name, player = "W" * 30, RemotePlayer.signed_up(stack)
    ok(player.patch("/me", username=name))
    session = player.start(TRIPEAKS, deal="winnable")
    player.move(session, *analysis.solve_deal(GAMES[TRIPEAKS], session["number"]).moves)
    for tab in (new_tab(), new_tab(PHONE)):
        page = sign_in(tab, "games/flaggedresult/")
        row = page.locator("#result_list tr", has_text=name)
        button = row.get_by_role("link", name="Looks fine").bounding_box()
        room = page.locator("#changelist .results").bounding_box()
        assert button["x"] + button["width"] <= room["x"] + room["width"] <= page.viewport_size["width"]

    row.get_by_role("link", name="Watch").click()
    expect(page.locator(".verdict")).to_contain_text("Flagged.")
    page.get_by_label("Reason").fill("A program")
    page.get_by_role("button", name="Void").dblclick(delay=30)
    expect(page.locator(".messagelist li")).to_have_count(1)
    expect(page.locator(".messagelist .success")).to_contain_text(f"of {name}.")


def test_an_event_is_scheduled_to_repeat_and_then_edited_closed_and_stopped(new_tab, device, sign_in):
    page, title = sign_in(new_tab(device), "games/contest/"), f"Cup {device['viewport']['width']}"

    def run(action):
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        page.get_by_label("Reason").fill("Trying it")
        page.get_by_role("button", name=action).dblclick(delay=30)

    page.get_by_role("link", name="Schedule event").click()
    page.get_by_label("Title").fill(f"{title} typo")
    opening = datetime.fromisoformat(page.get_by_label("Opens").input_value()) - timedelta(hours=3)
    page.get_by_label("Opens").fill(f"{opening:%Y-%m-%dT%H:%M}")
    page.get_by_label("Repeat").select_option("Weekly")
    run("Schedule event")
    page.get_by_label("Open it at once").check()
    run("Schedule event")
    expect(page.locator(".messagelist li")).to_have_text(f"Scheduled the event “{title} typo”, to repeat weekly.")
    both = page.locator("#result_list").get_by_role("link", name=title)
    expect(both).to_have_count(2)

    both.last.click()
    page.get_by_role("link", name="Edit event").click()
    page.get_by_label("Title").fill(title)
    run("Edit event")
    expect(page.locator(".messagelist li")).to_contain_text(f": title from “{title} typo” to “{title}”.")
    page.get_by_role("link", name="Close now").click()
    run("Close now")
    expect(page.locator(".field-state")).to_contain_text("Closed early")

    page.get_by_role("link", name="Weekly").click()
    page.get_by_role("link", name="Stop repeating").click()
    page.get_by_label("Cancel the upcoming event too").check()
    run("Stop repeating")
    expect(page.get_by_role("cell", name="Cancelled").first).to_be_visible()
