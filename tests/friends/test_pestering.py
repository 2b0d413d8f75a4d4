"""Blocks, settings, limits and titles."""

import json

import pytest
from django.test import Client

from accounts.models import Report
from accounts.services import denied_names, users
from games.models.contests import Contest, Invitation
from games.selectors import home
from games.services import invitations
from tests.api.test_contests import challenge, enter, event, id_of, read, start
from tests.friends.loop import act, block, give_up, invite, news, on_home, state, statuses
from tests.players import TRIPEAKS, ok, problem

pytestmark = pytest.mark.usefixtures("clock")


def all_that_is_shown(player):
    export = json.loads(player.get("/me/export").getvalue())
    return [ok(player.get("/me/home"))["contests"], ok(player.get("/contests"))["results"], export["invitations"]]


def as_its_sender_sees_it(ann, other):
    contest = invite(ann, other)
    give_up(ann, contest)
    (_, player) = read(ann, contest, "/players")["results"]
    reply = {name: value for name, value in read(ann, contest).items() if name not in ("id", "url", "rounds")}
    return reply, {name: value for name, value in player.items() if name not in ("player_id", "username")}


@pytest.mark.parametrize("stop", ["block", "nobody", "following"])
def test_a_sender_cannot_tell_a_stopped_invitation_from_silence(ann, bob, cy, stop):
    block(bob, ann) if stop == "block" else ok(bob.patch("/me/settings", invitations=stop))
    assert as_its_sender_sees_it(ann, bob) == as_its_sender_sees_it(ann, cy)
    assert all_that_is_shown(bob) == [[], [], []]
    assert all(all_that_is_shown(cy))
    assert id_of(bob) not in str(news())


def test_a_block_works_both_ways_even_with_the_link(ann, bob):
    block(ann, bob)
    for maker, other in ((ann, bob), (bob, ann)):
        contest = invite(maker, other)
        assert contest["id"] not in on_home(other)
        assert problem(enter(other, contest)) == (403, "cannot_enter")


@pytest.mark.parametrize("by_the_invited", [True, False])
def test_a_later_block_takes_the_invitation_away_for_good(ann, bob, cy, by_the_invited):
    contest = invite(ann, bob, cy)
    blocker, other = (bob, ann) if by_the_invited else (ann, bob)
    block(blocker, other)
    ok(blocker.delete(f"/me/blocks/{id_of(other)}"), 204)
    assert (all_that_is_shown(bob), on_home(cy)) == ([[], [], []], [contest["id"]])
    assert statuses(ann, contest)["bob"] == "invited"


def test_following_lets_a_friend_through_and_a_link_lets_the_unwilling_play(ann, bob, cy):
    ok(bob.patch("/me/settings", invitations="following"))
    ok(bob.request("put", f"/me/following/{id_of(ann)}"), 204)
    ok(cy.request("put", f"/me/following/{id_of(bob)}"), 204)
    welcome, unasked = invite(ann, bob), invite(cy, bob)
    assert on_home(bob) == [welcome["id"]]
    start(bob, unasked)


def test_no_one_is_told_of_the_rounds_of_a_player_whom_they_block(ann, bob, cy):
    contest = invite(ann, bob, cy)
    block(cy, bob)
    give_up(bob, contest)
    assert news()[-1] == ("round_finished", id_of(bob), [id_of(ann)])
    assert statuses(cy, contest)["Blocked player"] == "finished"


def test_a_bad_invitation_names_its_cause_and_makes_nothing(ann, bob, cy):
    banned, good = id_of(cy), id_of(bob)
    users.set_banned(cy.user, banned=True)
    for ids, code in (
        ([good, "0" * 32], "unknown_player"),
        ([good, banned], "unknown_player"),
        ([good, "bob"], "unknown_player"),
        ([good, None], "unknown_player"),
        ([good, "\0"], "unknown_player"),
        ([good, "\ud800"], "unknown_player"),
        ([good, {}], "unknown_player"),
        ([good, f" {good.upper()}"], "repeated_player"),
        ([good, id_of(ann)], "own_id"),
        ([f"{number:032}" for number in range(21)], "max_length"),
        (good, "not_a_list"),
    ):
        response = ann.post("/contests", game=TRIPEAKS, invite=ids)
        assert (response.status_code, response.json()["error_codes"]) == (400, {"invite": [code]})
    assert (Contest.objects.count(), Invitation.objects.count(), news()) == (0, 0, [])
    contest = challenge(ann, invite=[f"{good.upper()} "])
    assert on_home(bob) == [contest["id"]]


def test_each_player_invited_counts_against_the_limit_once(ann, bob, cy, settings):
    settings.SOLITAIRE_THROTTLING = True
    settings.SOLITAIRE_RATE_LIMITS = {**settings.SOLITAIRE_RATE_LIMITS, "invitations": (3, 3600)}
    body = {"game": TRIPEAKS, "invite": [id_of(bob), id_of(cy)]}
    tries = [ann.request("post", "/contests", body, headers={"Idempotency-Key": "once"}) for _ in range(2)]
    assert [one.status_code for one in tries] == [201, 200]
    assert problem(ann.post("/contests", **body)) == (429, "rate_limited")
    assert (Contest.objects.count(), len(news())) == (1, 1)
    contest = invite(ann, bob)
    for player in (ann, bob):
        give_up(player, contest)
    assert problem(act(ann, contest, "rematch")) == (429, "rate_limited")
    challenge(ann)


def test_a_title_passes_the_deny_list_and_stays_text(ann, bob):
    denied_names.add("spam")
    refusal = ann.post("/contests", game=TRIPEAKS, title="Big SPAM cup", invite=[id_of(bob)])
    assert (refusal.json()["error_codes"], Contest.objects.count()) == ({"title": ["title_denied"]}, 0)
    assert ann.post("/contests", game=TRIPEAKS, title="🆂🅿🅰🅼").json()["error_codes"] == {"title": ["title_denied"]}
    contest = invite(ann, bob, title='<b>"Cup"</b> 🃏')
    assert read(bob, contest)["title"] == '<b>"Cup"</b> 🃏'
    link = ok(bob.post(f"/sessions/{give_up(bob, contest)['id']}/share"), 201)
    assert (
        "Cup" not in link["text"] + Client().get(link["url"]).text
    )  # a sharer does not publish another player's words


def test_a_title_can_be_reported(ann, bob):
    contest = invite(ann, bob, title="Rude")
    assert [act(bob, contest, "report", reason=reason).status_code for reason in ("a", "b")] == [201, 200]
    ok(ann.delete(f"/contests/{contest['id']}"), 204)
    assert list(Report.objects.values_list("player", "title", "reason")) == [(ann.user.pk, "Rude", "b")]
    for other in (challenge(ann), challenge(bob, title="Mine"), {"id": event().pk}):
        assert problem(act(bob, other, "report", reason="x")) == (409, "no_title")


def test_a_title_goes_with_a_block_a_ban_or_a_deletion_of_its_maker(ann, bob, cy):
    contest, maker = invite(ann, bob, cy, title="Rude"), ann.user
    block(bob, ann)
    assert (read(bob, contest)["title"], read(cy, contest)["title"]) == (None, "Rude")
    users.set_banned(maker, banned=True)
    assert (read(cy, contest)["title"], on_home(cy), state(contest)) == (None, [], "open")
    users.delete(maker)
    assert Contest.objects.get().title == ""


def test_one_stranger_cannot_flood_a_player_or_crowd_out_their_games(ann, bob, cy, clock, monkeypatch):
    monkeypatch.setattr(invitations, "MOST_OPEN_FROM_A_STRANGER", 3)
    monkeypatch.setattr(home, "MOST_OF_A_KIND", 2)
    mine = challenge(bob)
    clock.shift(1)
    ok(act(bob, invite(ann, bob), "decline"))
    for _ in range(3):
        invite(ann, bob, cy)
    assert [len(notify) for _, _, notify in news()] == [1, 2, 2, 1]
    assert on_home(bob)[2:] == [mine["id"]]
    ok(bob.request("put", f"/me/following/{id_of(ann)}"), 204)
    invite(ann, bob, cy)
    assert news()[-1] == ("invited", id_of(ann), [id_of(bob)])
