from types import SimpleNamespace

from accounts import names
from accounts.services import account_data, bans
from tests.players import KLONDIKE, ok, problem


def found(viewer, name, **query):
    return ok(viewer.get("/players", name=name, **query))["results"]


def test_a_name_is_found_however_it_is_typed(new_player, anyone):
    player = new_player("Zo\u00eb O'Dea")
    path = f"/players/{player.user.player_id}"
    for typed in ("Zo\u00eb O'Dea", " zoe\u0308   o\u2019dea ", "\uff3aO\u00cb O`DEA"):
        assert found(anyone, typed) == [ok(anyone.get(path))]
    assert found(anyone, "zo\u00eb o'dea", games=KLONDIKE) == [ok(anyone.get(path, games=KLONDIKE))]


def test_nothing_but_the_whole_present_name_finds_a_player(player, guest, anyone):
    ok(player.patch("/me", username="renamed"))
    me = ok(guest.patch("/me", display_name="Sam"))
    for text in ("owner", "owner@example.com", "renam", "renam%", "r_named", "Sam", me["username"], me["player_id"]):
        assert found(anyone, text) == []


def test_banned_and_deleted_players_are_not_found(player, stranger, anyone):
    bans.ban(player.user)
    ok(stranger.delete("/me"), 204)
    assert found(anyone, "owner") == found(anyone, "stranger") == []


def test_a_block_shows_only_to_the_one_who_made_it(player, stranger):
    before = found(stranger, "owner")
    ok(player.request("put", f"/me/blocks/{stranger.user.player_id}"), 204)
    assert found(stranger, "owner") == before
    assert [(row["username"], row["blocked"]) for row in found(player, "stranger")] == [(names.BLOCKED_NAME, True)]


def test_odd_text_is_refused_or_finds_no_one(anyone):
    for query in ("", "name=", "name=%20", "name=a%00", "name=" + "x" * 201):
        assert problem(anyone.request("get", f"/players?{query}")) == (400, "invalid")
    for text in ("%ED%A0%80", "%FF", "%40", "a%40%E2%80%8D", "a%40" + "%C3%A9" * 190, "%E2%80%8D", "%EF%B7%BA" * 200):
        assert ok(anyone.request("get", f"/players?name={text}")) == {"results": []}


def test_look_ups_are_limited(player, anyone, limit):
    limit("lookups", 1)
    for caller in (player, anyone):
        assert [caller.get("/players", name="owner").status_code for _ in range(2)] == [200, 429]


def test_a_module_adds_fields_that_depend_on_the_viewer(player, stranger, anyone, monkeypatch):
    module = SimpleNamespace(profile_as_seen_by=lambda viewer, user: {"following": viewer == user})
    modules = [*account_data.modules(), module]
    monkeypatch.setattr(account_data, "modules", lambda: modules)
    assert [found(viewer, "owner")[0]["following"] for viewer in (player, stranger, anyone)] == [True, False, False]
