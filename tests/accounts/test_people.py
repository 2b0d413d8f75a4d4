from functools import partial

import pytest

from accounts import names
from accounts.models import Block, Follow, Report
from accounts.services import bans, people, reports
from tests.players import TRIPEAKS, Player, ok, problem
from tests.races import at_once, meet_before

LISTS = ("blocks", "following")


def put(player, kind, other):
    return player.request("put", f"/me/{kind}/{other.user.player_id}")


def listed(player, kind):
    return [row["username"] for row in ok(player.get(f"/me/{kind}"))["results"]]


def report(player, other, reason="Offensive name"):
    return player.post("/reports", player_id=other.user.player_id, reason=reason)


def test_a_player_id_outlasts_registering_and_renaming(guest):
    player_id = ok(guest.get("/me"))["player_id"]
    assert ok(guest.register("first").patch("/me", username="second"))["player_id"] == player_id


def test_a_profile_shows_only_what_is_public(player, stranger, anyone):
    player.win(player.start(TRIPEAKS))
    path = f"/players/{player.user.player_id}"
    profile = ok(anyone.get(path))
    assert set(profile) == {"player_id", "username", "is_guest", "following", "blocked", "stats", "record"}
    assert (profile["username"], sum(row["won"] for row in profile["stats"])) == ("owner", 1)
    profile["record"] = {"won": 0, "lost": 0, "drawn": 0}
    ok(put(stranger, "following", player), 204)
    assert ok(stranger.get(path)) == profile | {"following": True}
    ok(put(stranger, "blocks", player), 204)
    assert ok(stranger.get(path)) == profile | {"blocked": True, "username": names.BLOCKED_NAME}
    bans.ban(player.user)
    for gone in (path, "/players/1", "/players/%00", "/players/" + "0" * 32):
        assert problem(anyone.get(gone)) == (404, "not_found")


@pytest.mark.parametrize("kind", LISTS)
def test_a_list_is_repeatable_paged_and_capped(kind, player, new_player, monkeypatch):
    monkeypatch.setattr(people, "MOST_BLOCKS", 2)
    monkeypatch.setattr(people, "MOST_FOLLOWS", 2)
    first, second, third = (new_player(name) for name in ("first", "second", "third"))
    for other in (first, second, second):
        ok(put(player, kind, other), 204)
    assert problem(put(player, kind, third)) == (409, "list_full")
    assert problem(put(player, kind, player)) == (400, "invalid")
    assert problem(player.request("put", f"/me/{kind}/nobody")) == (404, "not_found")
    page = ok(player.get(f"/me/{kind}", limit=1))
    assert [row["username"] for row in page["results"] + ok(player.get(page["next"]))["results"]] == ["second", "first"]
    for _ in range(2):
        ok(player.delete(f"/me/{kind}/{first.user.player_id}"), 204)
    assert (listed(player, kind), listed(second, kind)) == (["second"], [])
    assert [row["username"] for row in ok(player.get("/me/export"))[kind]] == ["second"]


def test_a_block_ends_following_both_ways(player, stranger):
    pairs = ((player, stranger), (stranger, player))
    for one, other in pairs:
        ok(put(one, "following", other), 204)
    ok(put(player, "blocks", stranger), 204)
    assert not Follow.objects.exists()
    assert {problem(put(one, "following", other)) for one, other in pairs} == {(409, "cannot_follow")}


@pytest.mark.django_db(transaction=True)
def test_a_follow_cannot_slip_past_a_block(player, stranger, monkeypatch):
    meet_before(monkeypatch, people, "lock_with")
    at_once(partial(put, player, "blocks", stranger), partial(put, stranger, "following", player))
    assert (Block.objects.count(), Follow.objects.count()) == (1, 0)


def test_a_banned_player_leaves_my_following_until_let_back(player, stranger):
    ok(put(player, "following", stranger), 204)
    account = stranger.user
    bans.ban(account)
    assert listed(player, "following") == []
    bans.lift(account)
    assert listed(player, "following") == ["stranger"]


def test_reports_are_merged_by_player_and_keep_the_reported_name(player, stranger, guest):
    ok(report(guest, player), 201)
    ok(report(player, stranger), 201)
    ok(report(guest, stranger), 201)
    ok(stranger.patch("/me", username="innocent"))
    assert ok(report(guest, stranger, "Cheating"))["reason"] == "Cheating"
    assert [(each.username, each.open_reports) for each in reports.queue()] == [("innocent", 2), ("owner", 1)]
    assert {row.player_name for row in stranger.user.reports_against.all()} == {"stranger"}
    assert reports.resolve(stranger.user, "Renamed") == 2
    ok(report(guest, stranger), 201)
    assert [each.open_reports for each in reports.queue()] == [1, 1]
    assert (len(ok(guest.get("/me/export"))["reports"]), ok(stranger.get("/me/export"))["reports"]) == (3, [])


def test_a_bad_report_is_refused_and_reports_are_limited(player, stranger, limit):
    for response in (report(player, player), report(player, stranger, " "), report(player, stranger, "x" * 501)):
        assert problem(response) == (400, "invalid")
    assert problem(player.post("/reports", player_id="nobody", reason="x")) == (404, "not_found")
    limit("reports", 1)
    assert [report(player, stranger).status_code for _ in range(2)] == [201, 429]


def test_a_merge_brings_the_guests_lists_and_reports(guest, player, new_player):
    friend, pest, fan, critic = (new_player(name) for name in ("friend", "pest", "fan", "critic"))
    for one, kind, other in (
        *((guest, "following", friend), (player, "following", friend), (guest, "following", player)),
        *((guest, "blocks", pest), (player, "following", pest), (pest, "following", player)),
        *((fan, "following", guest), (critic, "blocks", guest), (player, "following", critic)),
    ):
        ok(put(one, kind, other), 204)
    for one, other in ((guest, pest), (player, pest), (critic, guest), (guest, player)):
        ok(report(one, other), 201)
    guest.login("owner")
    assert [listed(player, kind) for kind in LISTS] == [["pest"], ["friend"]]
    assert (listed(fan, "following"), listed(critic, "blocks"), listed(pest, "following")) == (["owner"], ["owner"], [])
    pairs = set(Report.objects.values_list("reporter__username", "player__username"))
    assert (pairs, Report.objects.count()) == ({("owner", "pest"), ("critic", "owner")}, 2)


def test_a_merge_keeps_to_the_cap(guest, player, new_player, monkeypatch):
    monkeypatch.setattr(people, "MOST_FOLLOWS", 2)
    for one, name in ((player, "first"), (guest, "second"), (guest, "third")):
        ok(put(one, "following", new_player(name)), 204)
    assert listed(guest.login("owner"), "following") == ["third", "first"]


def test_deletion_takes_every_row_about_the_player(player, stranger):
    third = Player.registered("third")
    for one, other in ((player, stranger), (stranger, player)):
        ok(put(one, "following", other), 204)
        ok(report(one, other), 201)
    ok(put(third, "blocks", player), 204)
    ok(player.delete("/me"), 204)
    assert [model.objects.count() for model in (Block, Follow, Report)] == [0, 0, 0]
