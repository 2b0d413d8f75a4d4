"""A challenge by invitation, from the look-up to the rematch, and the ways out of one."""

import re

import pytest
from playwright.sync_api import expect

from games.rules.protocol import DRAW
from tests.browser.link import lose_reply
from tests.browser.people import assert_fits, me, new_name, play_fairly, signed_in, win_on_the_table
from tests.browser.tab import BOXES, PHONE, PHONE_ON_ITS_SIDE, SMALL_PHONE
from tests.e2e.remote import RemotePlayer, query
from tests.players import TRIPEAKS, ok

MARKUP = "<img src=x onerror=alert(1)> & <b>" + "W" * 40
SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def friend(stack):
    return RemotePlayer.signed_up(stack)


@pytest.fixture
def phone(new_tab):
    return new_tab(SMALL_PHONE).visit(f"/?game={TRIPEAKS}")


def invite(maker, *players, **terms):
    ids = [me(player)["player_id"] for player in players]
    return ok(maker.post("/contests", game=TRIPEAKS, invite=ids, **terms), 201)["id"]


def give_up(player, contest):
    game = player.start(TRIPEAKS, contest=contest)
    ok(player.post(f"/sessions/{game['id']}/abandon", version=game["version"]))


def row_of(tab, name):
    return tab.sheet.get_by_role("list", name="Players").get_by_role("button", name=name)


def count_of(tab):
    return tab.page.get_by_role("button", name=re.compile("^For you"))


def open_news(tab):
    return tab.choose(re.compile("View$"), tab.news)


def assert_suits_a_phone(tab):
    assert_fits(tab)
    controls = tab.sheet.locator(":is(button, select, .tick, .segments input):visible:not(.name, .text, .replay *)")
    assert min(box["height"] for box in controls.evaluate_all(BOXES)) >= 44


def test_two_friends_play_from_the_look_up_to_the_rematch(new_tab, phone):
    ann, bob = new_tab(PHONE).visit(f"/?game={TRIPEAKS}"), phone
    (ann_name, _), (bob_name, _) = signed_in(ann), signed_in(bob)
    ann.go_to("Contests").choose("Challenge your friends").pick("2").choose("Invite players")
    expect(ann.submit("Add", {"Find a player by name": bob_name[:-1]}).sheet).to_contain_text("Nobody has that name")
    expect(ann.submit("Add", {"Find a player by name": ann_name}).sheet).to_contain_text("That is you")
    assert_suits_a_phone(ann.submit("Add", {"Find a player by name": f" {bob_name.upper()} "}))
    ann.choose("Done").page.route("**/contests", lose_reply, times=1)
    ann.submit("Make the challenge", {"Title (optional)": MARKUP})
    expect(row_of(ann, bob_name)).to_contain_text("Invited")
    assert len(ok(ann.player.get("/contests", state="open"))["results"]) == 1

    expect(bob.reload().news).to_contain_text(f"{ann_name} challenges you{MARKUP}")
    bob.assert_all_in_view()
    expect(open_news(bob).sheet.get_by_role("heading", level=2)).to_have_text(MARKUP)
    assert_suits_a_phone(bob)
    assert bob.page.locator("img").count() == 0
    row_of(ann, bob_name).focus()
    line = win_on_the_table(bob.choose("Play round 1"))
    expect(row_of(ann, bob_name)).to_contain_text("Playing, 1 of 2")
    expect(row_of(ann, bob_name)).to_be_focused()

    bob.choose("Next round and standings").choose("Play round 2").status.get_by_role("button").click()
    bob.choose("Rounds and standings").choose("Give up").choose("Give it up")
    expect(bob.sheet).to_contain_text("It closes as soon as the others have finished")
    bob.choose("Close")
    expect(count_of(bob)).to_have_count(0)

    for name in "Play round 1", "Play round 2":
        game = ann.choose(name).session()
        while game["status"] != "stuck":
            game = play_fairly(ann.player, game, [DRAW if DRAW in game["legal_moves"] else game["legal_moves"][0]])
        expect(ann.come_back().notice).to_contain_text("until you win this round or give it up")
        ann.choose("Give up this round").choose("Give it up")
    expect(ann.sheet).to_contain_text(f"{bob_name} won.")

    expect(bob.come_back().news).to_contain_text("You won a challenge")
    open_news(bob).choose("Replays side by side").choose("Next move")
    expect(bob.sheet.get_by_role("region", name="You")).to_contain_text(f"Move 1 of {len(line)}")
    expect(bob.sheet.get_by_role("region", name=ann_name)).to_contain_text(re.compile("Given up.*Move 1 of"))
    for device in PHONE_ON_ITS_SIDE, SMALL_PHONE:
        bob.page.set_viewport_size(device["viewport"])
        for table in bob.sheet.locator(".replay").all():
            expect(table).to_be_in_viewport(ratio=1)
            assert table.bounding_box()["width"] > 280
        assert_suits_a_phone(bob)
    bob.sheet.get_by_role("combobox", name="Round").select_option(label="Round 2")
    expect(bob.sheet.get_by_role("region", name="You")).to_contain_text("Given up · 0 moves")

    bob.choose("Back").choose("Rematch")
    expect(ann.come_back().sheet.get_by_role("button", name="Go to the rematch")).to_be_visible()
    again = [tab.choose("Play round 1").session() for tab in (bob, ann.choose("Go to the rematch"))]
    assert again[0]["contest"] == again[1]["contest"] != game["contest"]
    expect(bob.news).to_be_hidden()

    ann.go_to("Friends").submit("Find", {"Find a player by name": bob_name})
    expect(ann.sheet).to_contain_text("You won0You lost1Drawn0")
    ann.choose("Challenge").choose(f"Remove {bob_name}").choose("Invite players").pick("Last played")
    ann.sheet.get_by_role("checkbox", name=bob_name).check()
    expect(ann.choose("Done").sheet.get_by_role("list", name="Invited")).to_contain_text(bob_name)


def test_invitations_are_declined_reported_and_put_off(phone, friend, stack):
    titled, _ = invite(friend, phone.player, title="Rude words"), invite(friend, phone.player)
    other = phone.another().visit()
    expect(phone.come_back().news).to_contain_text("And 1 more")
    open_news(phone).sheet.get_by_role("button", name="Rude words").click()
    phone.choose("Report the title").submit("Send the report", {"What is wrong?": "It is rude"})
    reports = query(stack, "SELECT title, reason FROM accounts_report WHERE player_id = %s", me(friend)["id"])
    assert reports == [("Rude words", "It is rude")]

    assert_suits_a_phone(phone.choose("Back"))
    phone.choose("Decline", phone.sheet.get_by_role("group", name="Rude words")).choose("Decline it")
    expect(phone.sheet).not_to_contain_text("Rude words")
    assert [each["status"] for each in ok(friend.get(f"/contests/{titled}/players"))["results"]][1] == "declined"
    expect(count_of(other)).to_have_text("1")

    phone.choose("Close").choose("Not now").reload()
    expect(count_of(phone)).to_have_text("1")
    expect(phone.news).to_be_hidden()
    assert phone.choose("For you: 1").choose("Play").session()["round"] == 1


def test_news_does_not_move_the_cards_of_a_game_in_play(phone, friend):
    phone.page.clock.install()
    phone.reload().tap(DRAW)
    before = phone.settle().stock.bounding_box()
    invite(friend, phone.player)
    phone.page.clock.fast_forward(60_000)
    expect(count_of(phone)).to_have_text("1")
    assert phone.stock.bounding_box() == before
    expect(phone.choose("New deal").choose("Deal").news).to_contain_text("challenges you")


def test_a_block_and_a_setting_stop_invitations(phone, friend, stack):
    name = me(friend)["username"]
    invite(friend, phone.player, title="Go on")
    row_of(open_news(phone.come_back()), name).click()
    phone.choose("Block").choose("Block them")
    assert not re.search(f"{name}|Go on", phone.page.locator("body").text_content())
    invite(friend, phone.player)
    expect(count_of(phone.choose("Close").come_back())).to_have_count(0)

    stranger = RemotePlayer.signed_up(stack)
    assert_suits_a_phone(phone.go_to("Settings").pick("Those I follow"))
    invite(stranger, phone.player)
    expect(count_of(phone.reload())).to_have_count(0)
    phone.visit(f"/#player={me(stranger)['player_id']}").choose("Follow").choose("Close")
    invite(stranger, phone.player)
    expect(count_of(phone.come_back())).to_have_text("1")
    expect(phone.go_to("Settings").sheet.get_by_role("radio", name="Those I follow")).to_be_checked()


def test_leaving_ends_the_round_on_the_table(phone, friend):
    invite(friend, phone.player)
    open_news(phone.come_back()).choose("Play the deal").tap(DRAW)
    phone.settle().status.get_by_role("button").click()
    phone.choose("Rounds and standings").choose("Leave the challenge").choose("Leave it")
    expect(phone.sheet).to_contain_text("You have left this challenge.")
    expect(phone.choose("Close").notice).to_contain_text("You gave this round up.")
    assert phone.moves() == [DRAW]


def test_taps_that_wait_are_dropped_when_the_player_leaves_on_another_device(phone, friend):
    contest = invite(friend, phone.player)
    give_up(friend, contest)
    open_news(phone.come_back()).choose("Play the deal").page.route("**/moves", lambda route: route.abort())
    phone.tap(DRAW)
    expect(phone.banner).to_contain_text("Your taps are kept")
    ok(phone.player.post(f"/contests/{contest}/decline"))
    phone.page.unroute("**/moves")
    expect(phone.notice).to_contain_text("You gave this round up.")
    assert phone.moves() == []
    expect(phone.choose("See the standings").sheet).to_contain_text("Nobody won a deal.")


def test_a_maker_cancels_and_the_invited_player_is_told(new_tab, phone):
    maker = new_tab(PHONE).visit(f"/#player={me(phone.player)['player_id']}")
    maker.choose("Challenge").submit("Make the challenge", {"Title (optional)": "See www.example.com"})
    expect(maker.sheet.get_by_label("Title (optional)")).to_have_attribute("aria-invalid", "true")
    maker.submit("Make the challenge", {"Title (optional)": " "})
    open_news(phone.come_back())
    expect(maker.choose("Cancel the challenge").choose("Cancel it").sheet).to_contain_text("is cancelled.")
    expect(phone.come_back().sheet).to_contain_text("Its maker may have cancelled it.")
    expect(count_of(phone.choose("Close"))).to_have_count(0)


def test_a_guest_is_offered_a_name_while_the_sheet_polls_and_can_change_it(phone, friend):
    contest, name = ok(friend.post("/contests", game=TRIPEAKS), 201)["id"], new_name()
    typed = phone.visit(f"/#contest={contest}").sheet.get_by_label("Display name")
    expect(phone.sheet.get_by_role("button", name="Play the deal")).to_be_in_viewport(ratio=1)
    typed.fill(name)
    give_up(friend, contest)
    expect(row_of(phone.come_back(), me(friend)["username"])).to_contain_text("Finished")
    expect(typed).to_be_focused()
    phone.choose("Save").choose("Play the deal")

    def as_others_see_it():
        return {each["username"] for each in ok(friend.get(f"/contests/{contest}/players"))["results"]}

    assert name in as_others_see_it()
    phone.go_to("Account").submit("Save", {"Display name": "<b>"})
    expect(typed).to_have_attribute("aria-invalid", "true")
    expect(phone.submit("Save", {"Display name": f"{name} II"}).sheet).to_contain_text(f"see you as {name} II.")
    assert f"{name} II" in as_others_see_it()


def test_polls_are_conditional_and_stop_out_of_sight(phone, friend):
    contest, replies = invite(friend, phone.player), []
    phone.page.clock.install()
    open_news(phone.reload())
    phone.page.on("response", lambda reply: replies.append((reply.url.partition("/api/v1")[2], reply.status)))

    def in_the_next_minute():
        replies.clear()
        phone.page.clock.fast_forward(61_000)
        phone.settle()
        return set(replies)

    home = ("/me/home?games=all", 304)
    assert in_the_next_minute() == {home, (f"/contests/{contest}", 304), (f"/contests/{contest}/players", 304)}
    phone.page.evaluate(SET_HIDDEN, True)
    assert in_the_next_minute() == set()
    phone.page.evaluate(SET_HIDDEN, False)
    phone.choose("Close")
    assert in_the_next_minute() == {home}
