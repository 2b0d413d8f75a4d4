import pytest
from django.db import connection, transaction
from django.utils import timezone

from accounts import names
from accounts.models import Report, User
from accounts.services import deletion, denied_names, display_names, people
from accounts.services.locks import lock
from games.models import FeedEvent
from games.selectors import leaderboards
from games.services import standings
from tests.players import PASSWORD, TRIPEAKS, Player, ok, problem


def named(guest, name):
    return ok(guest.patch("/me", display_name=name))


def refusal(response):
    return response.status_code, response.json()["error_codes"]


def test_a_guest_sets_keeps_and_clears_a_display_name(guest):
    before = ok(guest.get("/me"))
    assert before["display_name"] is None
    after = named(guest, "  \uff33am   Lee ")
    assert after == ok(guest.get("/me")) == ok(guest.get("/me/export"))["user"] == before | {"display_name": "Sam Lee"}
    unset = dict.fromkeys(("username", "email", "current_password", "display_name"))
    assert ok(guest.patch("/me", **unset)) == after
    assert ok(guest.patch("/me", **unset | {"display_name": "Kim"}))["display_name"] == "Kim"
    assert named(guest, " ") == before


@pytest.mark.parametrize(
    ("name", "status", "code"),
    [
        ("x", 400, "name_length"),
        ("x" * 201, 400, "max_length"),
        ("<b>Sam", 400, "name_character"),
        ("Sam\0", 400, "null_characters_not_allowed"),
        ("guest-1234", 400, "name_reserved"),
        ("Blocked player", 400, "name_reserved"),
        ("The Admin", 400, "name_reserved"),
        ("casino.com", 400, "name_web_address"),
        ("Big5pam", 400, "name_denied"),
        ("OWNER", 409, "username_taken"),
        ("\u043ewner", 409, "username_taken"),
    ],
)
def test_it_passes_the_checks_of_a_username(name, status, code, guest, player):
    denied_names.add("spam")
    named(guest, "Sam")
    assert refusal(guest.patch("/me", display_name=name)) == (status, {"display_name": [code]})
    assert guest.user.shown_name == "Sam"


def test_only_a_guest_has_one(player, guest):
    assert refusal(player.patch("/me", display_name="Sam", username="new")) == (400, {"display_name": ["guests_only"]})
    assert (named(player, "")["display_name"], player.user.username) == (None, "owner")
    assert problem(guest.patch("/me", display_name="Sam", email="sam@example.com")) == (403, "account_required")


def test_it_reserves_nothing(guest, anyone):
    named(guest, "Sam")
    named(Player.guest(), "Sam")
    assert problem(anyone.post("/auth/login", login="Sam", password=PASSWORD)) == (401, "invalid_credentials")
    Player.registered("Sam")
    assert named(guest, "Sam")["display_name"] == "Sam"


def test_others_see_it_wherever_they_see_the_guest(guest, player, anyone):
    player_id = named(guest, "Sam")["player_id"]
    game = guest.abandon(guest.start(TRIPEAKS))
    token = ok(guest.post(f"/sessions/{game['id']}/share"), 201)["token"]
    standings.put(guest.user, "any", (1,), timezone.now(), {})
    ok(player.post("/reports", player_id=player_id, reason="Rude"), 201)
    ok(player.request("put", f"/me/following/{player_id}"), 204)
    rows = [
        ok(anyone.get(f"/players/{player_id}")),
        ok(anyone.get(f"/shared/{token}")),
        *ok(player.get("/me/following"))["results"],
        *leaderboards.read("any", None, limit=1).rows,
    ]
    assert [row["username"] for row in rows] + [Report.objects.get().player_name] == ["Sam"] * 5
    ok(player.request("put", f"/me/blocks/{player_id}"), 204)
    assert ok(player.get(f"/players/{player_id}"))["username"] == names.BLOCKED_NAME
    assert ok(player.get("/me/blocks"))["results"][0]["username"] == "Sam"
    assert "Sam" not in str(list(FeedEvent.objects.values()))


def test_sql_shows_the_name_that_the_model_does(guest, player):
    Player.guest()
    # The last release registers a guest without clearing the column.
    User.objects.filter(pk__in=(guest.user.pk, player.user.pk)).update(display_name="Sam")
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT id, {people.SHOWN_NAME_SQL} FROM accounts_user")
        assert dict(cursor.fetchall()) == {user.pk: user.shown_name for user in User.objects.all()}
    assert ok(player.get("/me"))["display_name"] is None


def test_it_goes_on_registering_merging_and_deletion(player):
    registers, merges, leaves = guests = [Player.guest() for _ in range(3)]
    for guest in guests:
        named(guest, "Sam")
    registers.register("Sam")
    merges.login("owner")
    with transaction.atomic():
        deletion.close(lock(leaves.user.pk))
    assert set(User.objects.values_list("display_name", "display_name_key")) == {("", "")}


def test_a_name_that_an_operator_removed_cannot_be_taken_back(guest, player):
    named(guest, "Rude Name")
    with transaction.atomic():
        display_names.remove(lock(guest.user.pk))
    assert (guest.user.shown_name, guest.user.display_name_key) == (guest.user.username, "")
    assert refusal(guest.patch("/me", display_name="rude.name")) == (400, {"display_name": ["name_removed"]})
    as_username = (400, {"username": ["name_removed"]})
    assert refusal(guest.post("/auth/register", username="RudeName", password=PASSWORD)) == as_username
    assert refusal(guest.login("owner").patch("/me", username="Rude Name")) == as_username
    assert named(Player.guest(), "Rude Name")["display_name"] == "Rude Name"


def test_the_new_columns_cost_a_move_nothing_and_my_account_no_query(guest, django_assert_num_queries):
    assert {"display_name", "display_name_key", "invitations"} <= guest.user.get_deferred_fields()
    with django_assert_num_queries(2):
        ok(guest.get("/me"))
