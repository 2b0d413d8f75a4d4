"""Requests that meet in the last round. Each pair runs on connections of its own."""

from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import transaction
from django.utils import timezone

from accounts.services import users
from games.models import GameSession, Result
from games.models.contests import Contest, ContestEntry, Invitation
from games.services import closing, events, invitations, play, progress
from tests.api.test_contests import enter, event, id_of, read, start
from tests.friends.loop import act, give_up, invite, news, state, statuses
from tests.players import TRIPEAKS, Player, ok, problem, winning_line
from tests.races import at_once, meet_before

pytestmark = pytest.mark.django_db(transaction=True)


def last_move(player, contest):
    """Plays all but the winning move, and gives the request that makes it."""
    ok(player.patch("/me/settings", auto_complete=False))
    session = start(player, contest)
    *line, last = winning_line(session)
    session = player.move(session, *line)
    return lambda: player.send(session, "moves", moves=[last])


def closes():
    return sum(kind == "contest_closed" for kind, *_ in news())


def check_closed_once(contest):
    closing.work_off(60)
    row = Contest.objects.get(pk=contest["id"])
    assert (row.closed_early, closes()) == (True, 1)
    assert not GameSession.objects.filter(contest=row, contest_closes_at__gt=row.closes_at).exists()
    assert not Result.objects.filter(ranked=True, finished_at__gt=row.closes_at).exists()


def before(monkeypatch, owner, name, other_request):
    """Runs the other request to its end, when the first has come as far as that function."""
    original = getattr(owner, name)

    def overtaken(*arguments, **options):
        monkeypatch.setattr(owner, name, original)
        at_once(other_request)
        return original(*arguments, **options)

    monkeypatch.setattr(owner, name, overtaken)


def meeting_before(monkeypatch, owner, *names):
    """`meet_before`, for two threads that each come to a function of their own."""
    point = SimpleNamespace(reach=lambda: None)
    meet_before(monkeypatch, point, "reach")
    for name in names:
        monkeypatch.setattr(owner, name, lambda row, call=getattr(owner, name): point.reach() or call(row))  # noqa: B008


def test_two_last_finishes_both_count_and_close_it_once(ann, bob, monkeypatch):
    contest = invite(ann, bob)
    moves = [last_move(player, contest) for player in (ann, bob)]
    meet_before(monkeypatch, progress, "hold_contest")
    replies = [ok(reply) for reply in at_once(*moves)]
    assert [reply["result"]["ranked"] for reply in replies] == [True, True]
    assert sorted(reply["number"] is None for reply in replies) == [False, True]
    check_closed_once(contest)


@pytest.mark.parametrize("goes", ["decline", "ban", "deletion", "merge"])
@pytest.mark.parametrize("attempt", range(3))
def test_one_player_goes_as_the_other_finishes(ann, bob, guest, goes, attempt):
    contest, leaver = invite(ann, guest), guest.user
    start(guest, contest)
    going = {
        "decline": lambda: ok(act(guest, contest, "decline")),
        "ban": lambda: users.set_banned(leaver, banned=True),
        "deletion": lambda: ok(guest.delete("/me"), 204),
        "merge": lambda: guest.login("ann"),
    }
    won, _ = at_once(last_move(ann, contest), going[goes])
    assert ok(won)["result"]["ranked"]
    assert read(ann, contest)["winner"]["username"] == "ann"
    check_closed_once(contest)


def test_a_guest_maker_signs_in_as_the_other_finishes(ann, bob, guest, monkeypatch):
    contest = invite(guest, ann)
    give_up(guest, contest)
    move = last_move(ann, contest)
    meeting_before(monkeypatch, closing, "lock_all", "close_now")  # each holds a row that the other may want
    won, _ = at_once(move, lambda: guest.login("bob"))
    assert ok(won)["result"]["ranked"]
    assert statuses(ann, contest) == {"ann": "finished", "bob": "finished"}
    check_closed_once(contest)


def test_a_winning_move_that_a_ban_overtakes_is_late(ann, guest, monkeypatch):
    contest, banned = invite(ann, guest), guest.user
    give_up(ann, contest)
    move = last_move(guest, contest)
    before(monkeypatch, play, "_save_locked", lambda: users.set_banned(banned, banned=True))
    assert ok(move())["result"]["why_not"] == "closed"
    users.set_banned(banned, banned=False)
    assert read(ann, contest)["winner"] is None
    check_closed_once(contest)


def test_a_winning_move_that_my_own_decline_overtakes_is_refused(ann, bob, monkeypatch):
    contest = invite(ann, bob)
    give_up(ann, contest)
    move = last_move(bob, contest)
    before(monkeypatch, play, "_save_locked", lambda: ok(act(bob, contest, "decline")))
    assert (problem(move()), Result.objects.count()) == ((409, "stale_version"), 0)
    check_closed_once(contest)


@pytest.mark.parametrize(("change", "refusal"), [("decline", (409, "contest_closed")), ("remove", (404, "not_found"))])
def test_no_round_starts_once_it_has_been_closed_or_removed(ann, bob, monkeypatch, change, refusal):
    contest = invite(ann, bob)
    ok(act(ann, contest, "decline"))
    changes = {
        "decline": lambda: act(bob, contest, "decline"),
        "remove": lambda: ann.delete(f"/contests/{contest['id']}"),
    }
    before(monkeypatch, users, "lock", changes[change])
    assert (problem(enter(bob, contest)), GameSession.objects.count()) == (refusal, 0)


def test_a_win_that_waits_for_an_operators_close_is_late(ann, monkeypatch):
    cup = {"id": str(event(opens_at=timezone.now(), deals=1).pk), "game": TRIPEAKS}
    move = last_move(ann, cup)
    meeting_before(monkeypatch, closing, "lock_to_play", "close_now")
    won, _ = at_once(move, transaction.atomic(lambda: closing.close_now(closing.lock_to_change(cup["id"]))))
    assert ok(won)["result"]["why_not"] == "closed"
    check_closed_once(cup)


def test_a_round_that_an_edit_overtakes_is_dealt_again(ann, monkeypatch):
    cup = event(opens_at=timezone.now(), deals=1)
    contest = {"id": str(cup.pk), "game": TRIPEAKS}

    def edit(**changes):
        return transaction.atomic(lambda: events.edit(closing.lock_to_change(cup.pk), **changes))

    before(monkeypatch, users, "lock", edit(difficulty="hard"))
    assert problem(enter(ann, contest)) == (503, "no_deal_ready")
    later = cup.closes_at + timedelta(days=1)
    before(monkeypatch, users, "lock", edit(closes_at=later))
    assert start(ann, contest)["difficulty"] == "hard"
    assert GameSession.objects.get().contest_closes_at == ContestEntry.objects.get().closes_at == later


def test_two_rematches_at_once_make_one(ann, bob, monkeypatch):
    contest = invite(ann, bob)
    give_up(ann, contest), give_up(bob, contest)
    meet_before(monkeypatch, invitations, "lock_players", parties=3)
    replies = at_once(*(lambda player=player: act(player, contest, "rematch") for player in (ann, bob, bob)))
    assert sorted(reply.status_code for reply in replies) == [200, 200, 201]
    assert (len({reply.json()["id"] for reply in replies}), Contest.objects.count()) == (1, 2)


def test_a_rematch_follows_a_player_who_signs_in_meanwhile(ann, bob, guest, monkeypatch):
    contest = invite(ann, guest)
    give_up(ann, contest), give_up(guest, contest)
    before(monkeypatch, invitations, "lock_players", lambda: guest.login("bob"))
    assert statuses(ann, ok(act(ann, contest, "rematch"), 201)) == {"ann": "playing", "bob": "invited"}


def test_two_who_invite_each_other_at_once_both_succeed(ann, bob, cy, monkeypatch):
    ids = [id_of(player) for player in (ann, bob, cy)]
    meet_before(monkeypatch, invitations, "lock_players")
    made = at_once(
        lambda: ann.post("/contests", game=TRIPEAKS, invite=ids[1:]),
        lambda: bob.post("/contests", game=TRIPEAKS, invite=ids[::-2]),
    )
    assert [state(ok(reply, 201)) for reply in made] == ["open", "open"]


def test_a_guest_who_is_invited_while_signing_in_leaves_no_stray_invitation(ann, bob):
    for _ in range(5):
        guest = Player.guest()
        body = {"game": TRIPEAKS, "invite": [id_of(guest)]}
        made, _ = at_once(lambda body=body: ann.post("/contests", **body), lambda guest=guest: guest.login("bob"))
        assert made.status_code in (201, 400)
    assert list(Invitation.objects.values_list("user", flat=True)) == [bob.user.pk] * Contest.objects.count()
