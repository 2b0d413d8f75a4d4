"""A database that a release wrote is migrated, reads the same through the API, and is played on."""

import json
from datetime import timedelta

from django.test import Client

from accounts.models import User
from accounts.services.account_data import account_data
from games.models import Result, Standing
from games.rules.protocol import score_of
from tests.api.honest import win_honestly
from tests.players import BOTH_GAMES, TRIPEAKS, Player, ok, problem


def cut_to(new, old):
    """The new reply without the fields that the old one did not have."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {name: cut_to(value, old[name]) for name, value in new.items() if name in old}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return [cut_to(*pair) for pair in zip(new, old, strict=True)]
    return new


def test_no_column_index_or_constraint_is_lost(migrated, folder):
    changed = {name for name, _ in migrated.before - migrated.after}
    assert changed <= {name for name, _ in migrated.after}
    # Loosened by the second release: only a verified address belongs to one account.
    assert changed == ({"user_email_once"} if folder.name == "format-1" else set())


def test_every_reply_is_as_the_release_gave_it(release, folder):
    for recorded in map(json.loads, (folder / "replies.jsonl").read_text().splitlines()):
        reply = ok(release.players[recorded["player"]].get(recorded["path"]))
        if recorded["player"] == "guest":  # one who has played now keeps the sign-in for longer
            tokens = "results" if recorded["path"] == "/me/tokens" else "tokens"
            for new, old in zip(reply.get(tokens, ()), recorded["reply"].get(tokens, ()), strict=True):
                assert new["expires_at"] >= old.pop("expires_at")
        assert cut_to(reply, recorded["reply"]) == recorded["reply"], (recorded["player"], recorded["path"])


def test_open_games_are_played_on_to_ranked_wins(release):
    ada = release.players["ada"]
    for session in ok(ada.get("/sessions", status="open"))["results"]:
        game = session["game"]
        wins_before = ada.board(game, "wins")["me"]["wins"]
        won = win_honestly(ada, ok(ada.send(session, "redo", steps=2)), release.clock)
        assert (won["status"], won["result"]["ranked"], won["result"]["rank"]) == ("won", True, 1)
        assert ada.board(game, "wins")["me"]["wins"] == wins_before + 1
    assert [row["in_progress"] for row in ok(ada.get("/me/stats"))["results"]] == [0, 0, 0]


def test_a_daily_begun_before_the_upgrade_is_not_held_for_cards_that_were_shown_then(release):
    player = release.players["cheat"]
    session = ok(player.post("/sessions", game=TRIPEAKS, deal="daily"))
    assert session["move_count"] == 15
    assert win_honestly(player, session, release.clock)["result"]["ranked"]


def test_a_streak_goes_on(release):
    ada = release.players["ada"]
    release.clock.shift(timedelta(days=1))
    for game in BOTH_GAMES:
        won = win_honestly(ada, ada.start(game, deal="daily"), release.clock)
        assert won["result"]["streak"] == {"current": 4, "best": 4}
        assert ada.board(game, "streak")["me"]["streak"] == 4


def test_earlier_wins_have_scores_and_active_times(release):
    for result in Result.objects.all():
        session = result.session
        assert result.score == score_of(session.rules, session.position())
        assert session.active_ms == session.move_times[-1] - session.move_times[0]
    assert {row["username"] for row in Player().board(TRIPEAKS, "score")["results"]} == {"ada", "bo"}


def test_the_migrated_boards_are_those_that_the_results_give(release):
    def rows():
        return list(
            Standing.objects.exclude(board__contains="current")
            .exclude(user__username__in=getattr(release, "faults", ()))  # stored wrongly, and so up for repair
            .order_by("board", "key")
            .values_list("board", "key", "score")
        )

    migrated = rows()
    Standing.objects.all().delete()
    for user in User.objects.all():
        account_data().account_changed(user)
    # The worker's repair adds these: see test_score_boards.py.
    Standing.objects.filter(board__regex="/score/(week|month)/").delete()
    assert rows() == migrated


def test_everyone_signs_in_as_before(release):
    for name in (*release.odd_names, "ada"):
        assert ok(Player().login(name).get("/me"))["username"] == name
    assert ok(Player().login("ADA@example.com").get("/me"))["username"] == "ada"
    assert problem(Player().post("/auth/login", login="banned", password="seven piles of cards"))[1] == "account_banned"


def test_a_used_reset_stays_used_and_an_unused_one_works(release):
    def confirm(token):
        return Player().post("/auth/password/reset/confirm", token=token, new_password="another good password")

    assert problem(confirm(release.used_reset)) == (400, "invalid_reset_token")
    assert ok(Player().login("forgetful", release.new_password).get("/me"))["username"] == "forgetful"
    ok(confirm(release.unused_reset), 204)
    assert ok(Player().login("bo", "another good password").get("/me"))["username"] == "bo"


def test_a_guest_registers_and_is_ranked(release):
    guest = release.players["guest"].register("late comer")
    assert guest.board(TRIPEAKS, "wins")["me"]["wins"] == 1
    assert guest.board(TRIPEAKS, "score")["me"]["score"] == guest.user.results.get().score


def test_an_account_is_deleted_whole(release):
    ada = release.players["ada"]
    user_id = ada.user.pk
    ok(ada.delete("/me"), 204)
    assert not User.objects.filter(pk=user_id).exists()
    assert [(row["rank"], row["username"]) for row in Player().board(TRIPEAKS, "wins")["results"]] == [(1, "bo")]


def test_an_operator_can_still_open_every_list(release):
    from games.admin import panel

    browser = Client()
    browser.force_login(User.objects.get(username="operator"))
    for model in panel._registry:
        if model._meta.app_label in ("accounts", "games"):
            assert (
                browser.get(f"/admin/{model._meta.app_label}/{model._meta.model_name}/", follow=True).status_code == 200
            )
