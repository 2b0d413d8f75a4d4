"""Invitations with a merge, a ban, a deletion, the purge and the export."""

import json
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from accounts.services import purge, users
from games.models.contests import Contest, Invitation
from games.services import closing, contests
from tests.api.test_contests import enter, id_of, read, rows, start
from tests.friends.loop import act, block, give_up, invite, news, on_home, state, statuses, win
from tests.players import Player, ok, problem

pytestmark = pytest.mark.usefixtures("clock")

STEPS = {
    "absent": None,
    "invited": lambda player, contest: None,
    "declined": lambda player, contest: ok(act(player, contest, "decline")),
    "opened": start,
    "left": lambda player, contest: (start(player, contest), ok(act(player, contest, "decline"))),
    "won": win,
}


@pytest.mark.parametrize(
    ("one", "other", "status"),
    [
        ("invited", "absent", "invited"),
        ("declined", "absent", "declined"),
        ("opened", "absent", "playing"),
        ("invited", "invited", "invited"),
        ("invited", "declined", "invited"),
        ("invited", "opened", "playing"),
        ("invited", "won", "finished"),
        ("invited", "left", "finished"),
        ("declined", "opened", "playing"),
        ("opened", "won", "finished"),
        ("opened", "left", "finished"),
    ],
)
@pytest.mark.parametrize("guest_first", [True, False])
def test_a_merge_leaves_one_place_and_closes_if_that_is_due(ann, bob, guest, one, other, status, guest_first):
    steps = dict(zip((guest, bob) if guest_first else (bob, guest), (STEPS[one], STEPS[other]), strict=True))
    contest = invite(ann, *(player for player, step in steps.items() if step))
    for player, step in steps.items():
        step and step(player, contest)
    give_up(ann, contest)
    guest.login("bob")
    assert statuses(ann, contest) == {"ann": "finished", "bob": status}
    is_over = status in ("finished", "declined")
    assert (state(contest), [kind for kind, *_ in news()].count("contest_closed")) == (
        ("closed", 1) if is_over else ("open", 0)
    )
    if not is_over:
        assert on_home(bob) == [contest["id"]]
        assert bob.win(enter(bob, contest).json())["result"]["ranked"]
        assert state(contest) == "closed"


def test_a_guest_who_invited_its_own_account_plays_alone(ann, guest):
    contest = invite(guest, ann, title="Mine")
    win(guest, contest)
    guest.login("ann")
    assert (statuses(ann, contest), state(contest)) == ({"ann": "finished"}, "closed")
    assert (read(ann, contest)["maker"]["username"], news()[-1][1]) == ("ann", id_of(ann))


def test_a_merge_does_not_carry_an_invitation_past_a_block(ann, bob, guest):
    sender = Player.guest()
    block(bob, ann)
    invite(ann, guest), invite(sender, bob)
    assert len(on_home(bob)) == 1
    guest.login("bob")
    sender.login("ann")
    assert on_home(bob) == []


@pytest.mark.parametrize("has_started", [True, False])
@pytest.mark.parametrize("goes", [users.delete, lambda user: users.set_banned(user, banned=True)])
def test_no_one_waits_for_a_banned_or_deleted_player(ann, bob, goes, has_started):
    contest = invite(ann, bob)
    has_started and start(bob, contest)
    win(ann, contest)
    goes(bob.user)
    assert (statuses(ann, contest), read(ann, contest)["winner"]["username"]) == ({"ann": "finished"}, "ann")
    assert news()[-1] == ("contest_closed", id_of(ann), [id_of(ann)])


def test_a_round_that_was_open_at_a_ban_cannot_be_won_after_the_close(ann, bob, cy):
    early, waiting, banned = invite(ann, bob), invite(ann, bob, cy), bob.user
    late, in_time = start(bob, early), start(bob, waiting)
    give_up(ann, early), give_up(ann, waiting)
    for is_banned in (True, False):
        users.set_banned(banned, banned=is_banned)
    bob.login("bob")
    assert bob.win(late)["result"]["why_not"] == "closed"
    assert dict(rows(ann, early))["bob"] == 0
    ok(act(cy, waiting, "decline"))
    assert state(waiting) == "open"
    assert bob.win(in_time)["result"]["ranked"]


def test_the_worker_closes_what_one_deletion_has_no_time_for(ann, bob, monkeypatch):
    monkeypatch.setattr(closing, "CLOSES_IN_REQUEST", 1)
    made = [invite(ann, bob) for _ in range(3)]
    for contest in made:
        give_up(ann, contest)
    ok(bob.delete("/me"), 204)
    assert sorted(map(state, made)) == ["closed", "open", "open"]
    closing.work_off(60)
    assert (set(map(state, made)), Contest.objects.filter(unsettled=True).count()) == ({"closed"}, 0)


def test_an_invitation_outlives_its_maker_until_the_close(ann, bob, clock):
    contest = invite(ann, bob)
    ok(ann.delete("/me"), 204)
    contests.purge_deserted()
    assert on_home(bob) == [contest["id"]]
    clock.shift(timedelta(hours=1))
    contests.purge_deserted()
    assert problem(enter(bob, contest)) == (404, "not_found")
    assert not Invitation.objects.exists()


def test_an_idle_guest_is_not_purged_from_under_an_open_challenge(ann, guest, clock):
    guest_id, player_id = guest.user.pk, id_of(guest)
    clock.shift(timedelta(days=29))
    ok(ann.post("/contests", game="tripeaks", hours=100, invite=[player_id]), 201)
    clock.shift(timedelta(days=2))
    purge.purge()
    assert User.objects.filter(pk=guest_id).exists()


def test_the_export_has_my_titles_and_invitations(ann, bob):
    entered, declined = invite(ann, bob, title="Cup"), invite(ann, bob)
    give_up(bob, entered)
    ok(act(bob, declined, "decline"))
    anns, bobs = (json.loads(player.get("/me/export").getvalue()) for player in (ann, bob))
    assert [(row["title"], row["status"]) for row in anns["contests"]] == [("Cup", "playing"), (None, "playing")]
    assert [(row["title"], row["status"]) for row in bobs["contests"]] == [(None, "finished")]
    assert [(row["contest"], row["status"]) for row in bobs["invitations"]] == [(declined["id"], "declined")]


def test_signing_in_costs_no_query_for_each_invitation(ann, bob):
    def queries(invitations):
        guest = Player.guest()
        for _ in range(invitations):
            invite(ann, guest)
        with CaptureQueriesContext(connection) as made:
            guest.login("bob")
        return len(made)

    assert queries(1) == queries(5)
    assert len(on_home(bob)) == 6


def test_the_purge_leaves_no_title_of_a_guest_behind(ann, guest, clock):
    start(ann, invite(guest, ann, title="Mine"))
    for days in (31, 731):
        clock.shift(timedelta(days=days))
        purge.purge()
        assert list(Contest.objects.values_list("maker__is_guest", "title")) in ([(True, "Mine")], [(None, "")])
    assert Contest.objects.get().maker is None
