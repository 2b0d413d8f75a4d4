from playwright.sync_api import expect

from tests.e2e.remote import RemotePlayer
from tests.players import PASSWORD


def test_an_operator_steps_through_a_game_by_key_and_by_click(tab, stack):
    player, page = RemotePlayer.signed_up(stack), tab.page
    session = player.move(player.start(number=1), "AS", "AH", "draw")
    stack.manage(
        "createsuperuser",
        "--noinput",
        "--username=operator",
        "--email=operator@example.com",
        DJANGO_SUPERUSER_PASSWORD=PASSWORD,
    )
    page.goto(f"{stack.url}/admin/games/gamesession/{session['id']}/change/")
    page.get_by_label("Username").fill("operator")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    page.wait_for_url(f"{stack.url}/admin/games/**")
    replay = page.locator("#replay")
    expect(replay).to_contain_text("Move 3 of 3")
    last_board = replay.locator(".felt").inner_html()

    for _ in range(5):
        page.keyboard.press("ArrowLeft")
    expect(replay).to_contain_text("Move 0 of 3")
    assert replay.locator(".felt").inner_html() != last_board
    page.get_by_role("link", name="Next").click()
    page.wait_for_url("**?step=1")
    page.reload()
    expect(replay).to_contain_text("Move 1 of 3")
