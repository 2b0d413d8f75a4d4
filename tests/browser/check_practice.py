"""Practice on today's daily, and the boards of a week or a month."""

from playwright.sync_api import expect

from games import analysis
from games.registry import GAMES
from games.rules.protocol import DRAW, deck_of
from tests.browser.people import assert_fits, me, open_daily, play_fairly, win_on_the_table
from tests.browser.tab import SMALL_PHONE
from tests.e2e.remote import RemotePlayer
from tests.players import TRIPEAKS, ok

PRACTICE = "Practice, unranked"
A_WIN_LAST_WEEK = """
import datetime as dt
from accounts.models import User
from games.models import Result
from games.services import standings
player = User.objects.get(pk={id})
win = Result.objects.get(session__user=player)
win.finished_at -= dt.timedelta(days=7)
win.save()
standings.apply(player, standings.all_changes(player))
"""


def win_face_up(player):
    game, session = GAMES[TRIPEAKS], player.start(TRIPEAKS, face_up=True)
    dealt = game.rules.deal(deck_of(game.rules, session["number"]))
    play_fairly(player, session, analysis.solve(game, dealt, game.solver.deep_budget).moves)


def test_practice_is_never_taken_for_the_attempt(new_tab):
    tab = new_tab(SMALL_PHONE)
    open_daily(tab, TRIPEAKS)
    attempt, cards, link = tab.session(), tab.table(), tab.page.url
    expect(tab.go_to("Daily").sheet).not_to_contain_text("Practise")
    tab.choose("Close").status.get_by_role("button").click()
    tab.choose("Give up and review").choose("Give it up").choose("Close").choose("Practise unranked")
    first = tab.session()
    assert (first["practice"], tab.table(), "daily" in tab.page.url) == (True, cards, False)

    tab.tap(DRAW)
    expect(tab.settle().reload().status).to_contain_text(PRACTICE)
    assert tab.visit(link).session()["id"] == attempt["id"]
    assert tab.go_to("Daily").choose("Practise unranked").moves() == [DRAW]
    tab.status.get_by_role("button").click()
    assert tab.choose("Start it again").choose("Restart").session()["id"] != first["id"]

    win_on_the_table(tab)
    expect(tab.notice).to_contain_text("Not ranked: it was practice")
    expect(tab.notice.locator(".actions button")).to_have_text(["Review", "Practise again", "New deal"])
    expect(tab.go_to("Daily").sheet).to_contain_text("You gave today's deal up.")
    assert tab.choose("See my game").session()["id"] == attempt["id"]
    assert ok(tab.player.get(f"/games/{TRIPEAKS}/daily"))["status"] == "abandoned"


def test_a_weeks_board_names_the_winners_of_the_week_before(new_tab, stack):
    earlier, later = RemotePlayer.signed_up(stack), RemotePlayer.signed_up(stack)
    for player in earlier, later:
        win_face_up(player)
    stack.manage("shell", "-c", A_WIN_LAST_WEEK.format(id=me(earlier)["id"]))

    tab = new_tab(SMALL_PHONE).visit(f"/?game={TRIPEAKS}").go_to("Leaderboards").pick("Face up")
    winners = tab.sheet.get_by_role("region", name="Last week's winners")
    for board in "Wins", "Score":
        tab.pick(board).pick("This week")
        expect(winners.get_by_role("rowheader")).to_have_text([me(earlier)["username"]])
        expect(tab.sheet.locator(".remote > table")).to_contain_text(me(later)["username"])
        expect(tab.sheet.locator(".remote > table")).not_to_contain_text(me(earlier)["username"])
        assert_fits(tab)
    expect(tab.pick("This month").sheet.locator(".remote > table")).to_contain_text(me(later)["username"])
    expect(tab.pick("All time").sheet).not_to_contain_text("winners")
