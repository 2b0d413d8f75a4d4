import base64
from datetime import timedelta

from accounts.models import Token, User
from games.models import GameSession, Result, Standing, StandingBucket
from solver_worker.tasks import tidy_up
from tests.players import PASSWORD, TRIPEAKS, Player, ok, problem


def test_settings_follow_the_account(player):
    defaults = {
        "autoplay": True,
        "auto_complete": True,
        "winnable": False,
        "face_up": False,
        "invitations": "anyone",
        "client_data": {},
    }
    assert ok(player.get("/me/settings")) == ok(player.patch("/me/settings")) == defaults
    ok(player.patch("/me/settings", face_up=True))
    ok(player.patch("/me/settings", face_up=None, autoplay=None, client_data=None))
    for bad in ({"autoplay": "perhaps"}, {"is_staff": True}):
        assert problem(player.patch("/me/settings", **bad)) == (400, "invalid")
    assert ok(Player().login("owner").get("/me/settings")) == {**defaults, "face_up": True}


def test_client_data_is_kept_as_sent_and_replaced_whole(player):
    data = {"theme": "felt", "a": [1, 2.5, None, {"\u00e9": "\0"}]}
    assert ok(player.patch("/me/settings", client_data=data))["client_data"] == data
    ok(player.patch("/me/settings", client_data=None, face_up=True))
    assert list(ok(player.get("/me"))["settings"]["client_data"].items()) == list(data.items())
    fullest = {"k": "\u00e9" * 2044}
    assert ok(player.patch("/me/settings", client_data=fullest))["client_data"] == fullest
    for bad in ({"k2": "\u00e9" * 2044}, [], "{}", {"k": float("nan")}, {"k": "\ud800"}, {"k": 2**70}):
        assert list(player.patch("/me/settings", client_data=bad).json()["errors"]) == ["client_data"]
    assert ok(player.get("/me/settings"))["client_data"] == fullest


def test_a_new_name_shows_on_the_boards(player, stranger, guest):
    player.win(player.start(TRIPEAKS))
    assert problem(player.patch("/me", username="STRANGER")) == (409, "username_taken")
    assert problem(guest.patch("/me", username="someone")) == (403, "account_required")
    assert ok(player.patch("/me", username="Owner"))["email"] == "owner@example.com"
    assert stranger.board(TRIPEAKS, "wins")["results"][0]["username"] == "Owner"


def test_a_new_address_needs_the_password(player):
    assert problem(player.patch("/me", email="new@example.com")) == (400, "wrong_password")
    ok(player.patch("/me", email="new@example.com", current_password=PASSWORD))
    assert Player().login("new@example.com").user == player.user
    assert ok(player.patch("/me", email=None, current_password=PASSWORD))["email"] is None


def test_the_export_has_my_data_and_no_secret(player, stranger):
    stranger.start()
    won = player.win(player.start(TRIPEAKS))
    player.undo(player.move(player.start(number=1), "AS", "draw"))
    response = player.get("/me/export")
    export = ok(response)
    first, second = export["sessions"]
    assert (export["user"], len(export["tokens"])) == (ok(player.get("/me")), 1)
    assert (first["id"], first["result"]["moves"], len(first["moves"])) == (won["id"], *[won["move_count"]] * 2)
    assert (second["moves"], second["undone_moves"], second["result"]) == (["AS>f"], ["draw"], None)
    # The raw token is never stored, so only its digest could leak.
    digest, text = bytes(player.user.tokens.get().digest), str(export)
    assert set(export["tokens"][0]) == {"id", "device", "current", "created_at", "last_used_at", "expires_at"}
    for secret in (digest.hex(), base64.b64encode(digest).decode(), player.user.password):
        assert secret not in text


def test_deletion_leaves_nothing_and_frees_the_name(player):
    player.win(player.start(TRIPEAKS, deal="daily"))
    ok(player.delete("/me"), 204)
    assert [model.objects.count() for model in (User, Token, GameSession, Result, Standing, StandingBucket)] == [0] * 6
    assert Player.registered("owner", email="owner@example.com").user


def test_an_operator_cannot_be_deleted_with_a_token(player):
    User.objects.update(is_staff=True)
    assert problem(player.delete("/me")) == (403, "operator_account")


def test_only_old_guests_who_never_moved_are_purged(clock, player):
    looker, mover = Player.guest(), Player.guest()
    looker.start()
    mover.undo(mover.move(mover.start(), "draw"))
    clock.shift(timedelta(days=1))
    younger = Player.guest()
    clock.shift(timedelta(days=29, seconds=1))
    tidy_up()
    assert [client.get("/me").status_code for client in (looker, mover, younger, player)] == [401, 200, 200, 200]


def test_i_choose_who_may_invite_me(guest):
    for choice in ("nobody", "anyone", "following"):
        assert ok(guest.patch("/me/settings", invitations=choice))["invitations"] == choice
    for bad in ("friends", "", True, ["nobody"]):
        errors = guest.patch("/me/settings", invitations=bad).json()["errors"]
        assert errors == {"invitations": ["Choose one of: anyone, following, nobody."]}
    ok(guest.patch("/me/settings", invitations=None))
    assert ok(guest.register("sam").get("/me"))["settings"]["invitations"] == "following"
