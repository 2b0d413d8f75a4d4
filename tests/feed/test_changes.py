"""What the feed tells of voids, holds, bans and names."""

import json
from datetime import timedelta

import pytest
from django.db import transaction

from accounts.models import User
from accounts.services import bans, users
from accounts.tasks import lift_bans
from games.models import FeedEvent, Result
from games.models.recounts import Recount
from games.services import operations, recounts, results, service_keys
from games.services.operations import support
from tests.feed.reader import Reader
from tests.players import PASSWORD, TRIPEAKS, Player, ok, problem

WHY = {"reason": "A private reason"}


@pytest.fixture
def root(db):
    return User.objects.create_superuser("root", password=PASSWORD)


@pytest.fixture
def events(db):
    reader = Player(service_keys.create("achievements")[1])
    return lambda: ok(reader.get("/service/events", limit=1000))["results"]


def changes(events):
    return [(one["type"], one["result"]["was_why_not"], one["result"]["why_not"]) for one in events if one["result"]]


def types(events):
    return [event["type"] for event in events]


def win(player, **wish):
    return Result.objects.get(session=player.win(player.start(TRIPEAKS, **wish))["id"])


def test_a_hold_that_is_cleared_a_void_and_its_reversal_are_each_told_once(events, root, player):
    held, flagged, owner = win(player, deal="daily", label="level 1"), win(player), player.user.player_id
    counts = []
    for act, result in [
        (operations.clear_flag, flagged),
        (operations.clear_flag, held),
        (operations.void, held),
        (operations.restore, held),
    ]:
        act(root, result, **WHY)
        results.set_voided(result, voided=act is operations.void)  # again
        counts.append(Reader(events()).ranked_wins()[owner])
    assert counts == [1, 2, 1, 2]
    told = [("hold_cleared", "held", None), ("result_voided", None, "voided"), ("result_restored", "voided", None)]
    assert changes(events()) == told
    facts = {"session_id": str(held.session_id), "game": TRIPEAKS, "face_up": False, "label": "level 1"}
    assert events()[-1]["result"] == facts | {
        "ranked": True,
        "why_not": None,
        "was_ranked": False,
        "was_why_not": "voided",
    }
    assert WHY["reason"] not in json.dumps(events())


@pytest.mark.parametrize("by_the_worker", [False, True])
def test_voiding_all_tells_of_each_win_that_stood(events, root, player, monkeypatch, by_the_worker):
    wins = [win(player), win(player), win(player, number=1)]
    operations.void(root, wins[0], **WHY)
    if by_the_worker:
        monkeypatch.setattr(recounts, "MOST_GAMES_AT_ONCE", 0)
        monkeypatch.setattr(recounts, "ROWS_A_LOCK", 1)
    results.void_all(player.user)
    assert Recount.objects.exists() == by_the_worker
    recounts.work_off(600)
    assert sorted(str(was) for _, was, _ in changes(events())) == ["None", "None", "chosen_deal"]
    assert not Reader(events()).ranked_wins()


def test_voiding_makes_the_same_few_queries_for_any_number_of_wins(player, django_assert_num_queries):
    win(player), win(player), win(player, deal="daily")
    with django_assert_num_queries(3):
        assert recounts.void(Result.objects.all()) == 3


def test_a_merge_tells_of_a_win_that_stops_counting(events, player, guest):
    seen, _ = win(guest), win(guest)
    player.start(TRIPEAKS, number=seen.session.number)
    guest.login("owner")
    assert types(events())[-2:] == ["result_changed", "guest_merged"]
    assert changes(events()) == [("result_changed", "guest", "seen_before")]
    assert Reader(events()).ranked_wins() == {player.user.player_id: player.board(TRIPEAKS, "wins")["me"]["wins"]}


@pytest.mark.parametrize("end", ["operator", "worker", "sign-in"])
def test_a_ban_and_its_end_are_each_told_once(events, root, player, clock, end):
    user = player.user
    operations.ban(root, user, days=2, **WHY)
    bans.ban(user, User.objects.get(pk=user.pk).banned_until)
    if end == "operator":
        operations.unban(root, user, **WHY)
    clock.shift(timedelta(days=2))
    if end == "sign-in":
        Player().login("owner")
    else:
        lift_bans()
    assert types(events())[-1] == "ban_lifted"
    bans.lift(user)
    users.set_banned(user, banned=True)
    told = [(event["type"], event["until"]) for event in events()[1:]]
    assert told == [("banned", "2026-03-04T12:00:00Z"), ("ban_lifted", None), ("banned", None)]


def test_each_change_of_a_shown_name_is_told_without_the_name(events, root, guest):
    user = guest.user
    steps = [
        (lambda: ok(guest.patch("/me", display_name="Samantha")), ["renamed"]),
        (lambda: ok(guest.patch("/me", display_name=" Samantha")), []),
        (lambda: ok(guest.patch("/me", display_name="")), ["renamed"]),
        (lambda: ok(guest.patch("/me", display_name="Robin")), ["renamed"]),
        (lambda: support.remove_display_name(root, user, **WHY), ["renamed"]),
        (lambda: guest.register("Kimberly"), ["signed_up", "renamed"]),
        (lambda: ok(guest.patch("/me", username="Kimberly", display_name="")), []),
        (lambda: problem(guest.patch("/me", username="root")), []),
        (lambda: ok(guest.patch("/me", username="kimberly")), ["renamed"]),
        (lambda: operations.rename(root, user, username="Alexis", **WHY), ["renamed"]),
        (lambda: ok(guest.delete("/me"), 204), ["account_deleted"]),
    ]
    for step, told in steps:
        before = len(events())
        step()
        assert types(events()[before:]) == told
    assert {event["player_id"] for event in events()} == {user.player_id}
    assert list(FeedEvent.objects.values_list("details", flat=True).distinct()) == [{}]


def test_a_change_that_is_rolled_back_is_not_told(events, root, player):
    result, user, before = win(player), player.user, events()
    with transaction.atomic():
        operations.void(root, result, **WHY)
        operations.rename(root, user, username="another", **WHY)
        operations.ban(root, user, **WHY)
        assert FeedEvent.objects.count() == len(before) + 3
        transaction.set_rollback(True)
    assert events() == before
