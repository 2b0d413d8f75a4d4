import pytest

from accounts.services import denied_names, users
from games.models.contests import Contest, ContestDeal
from games.services import challenges
from tests.api.test_contests import HOUR, challenge, event, id_of, read, start
from tests.friends.loop import act, block, give_up, invite, news, on_home, statuses
from tests.players import ok, problem

pytestmark = pytest.mark.usefixtures("clock")


def played(maker, *others, **fields):
    contest = invite(maker, *others, **fields)
    for player in (maker, *others):
        for _ in range(contest["deals"]):
            give_up(player, contest)
    for player in (maker, *others):
        read(player, contest)
    return contest


def test_all_who_ask_get_new_deals_on_the_same_terms(ann, bob, cy, clock):
    contest = played(ann, bob, cy, deals=2, hours=7, difficulty="easy", title="Cup")
    again = ok(act(bob, contest, "rematch"), 201)
    same = ("game", "deals", "face_up", "difficulty", "title", "by_invitation")
    assert [again[name] for name in same] == [contest[name] for name in same]
    assert (again["closes_at"], again["maker"]["username"]) == ("2026-03-02T19:00:00Z", "bob")
    assert statuses(ann, again) == {"bob": "playing", "ann": "invited", "cy": "invited"}
    assert {ok(act(player, contest, "rematch"))["id"] for player in (ann, bob, cy)} == {again["id"]}
    assert on_home(cy) == [read(cy, contest)["rematch"]] == [again["id"]]
    assert len(set(ContestDeal.objects.values_list("number"))) == 4
    assert news()[-1] == ("invited", id_of(bob), sorted(map(id_of, (ann, cy))))


def test_it_needs_a_closed_challenge_of_mine_with_a_few_players(ann, bob, guest, stranger, clock, monkeypatch):
    contest, alone, cup = challenge(ann), challenge(ann), {"id": event().pk}
    start(bob, contest), start(guest, contest)
    assert problem(act(ann, contest, "rematch")) == (409, "contest_still_open")
    clock.shift(3 * HOUR)
    assert problem(act(stranger, contest, "rematch")) == (403, "not_an_entrant")
    assert problem(act(ann, alone, "rematch")) == problem(act(ann, cup, "rematch")) == (409, "no_rematch")
    monkeypatch.setattr(challenges, "MOST_IN_A_REMATCH", 2)
    assert problem(act(ann, contest, "rematch")) == (409, "no_rematch")
    users.set_banned(bob.user, banned=True)
    again = ok(act(guest, contest, "rematch"), 201)
    assert (again["by_invitation"], len(statuses(ann, again))) == (True, 2)


def test_it_obeys_settings_until_the_player_asks_for_it(ann, bob):
    contest = played(ann, bob)
    ok(bob.patch("/me/settings", invitations="nobody"))
    again = ok(act(ann, contest, "rematch"), 201)
    assert (on_home(bob), read(bob, contest)["rematch"]) == ([], None)
    assert ok(act(bob, contest, "rematch"))["id"] == again["id"] == on_home(bob)[0]


def test_a_blocked_player_gets_no_hint_of_the_block(ann, bob, cy):
    contest = played(ann, bob, cy)
    block(ann, bob)
    anns = ok(act(ann, contest, "rematch"), 201)
    assert (on_home(bob), read(bob, contest)["rematch"]) == ([], None)
    bobs = ok(act(bob, contest, "rematch"), 201)
    assert (statuses(bob, bobs)["ann"], on_home(ann)) == ("invited", [anns["id"]])
    assert ok(act(bob, contest, "rematch"))["id"] == bobs["id"]
    start(bob, bobs)


def test_a_rematch_that_was_removed_can_be_asked_for_again(ann, bob):
    contest = played(ann, bob, title="Spam cup")
    ok(ann.delete(f"/contests/{ok(act(ann, contest, 'rematch'), 201)['id']}"), 204)
    assert read(bob, contest)["rematch"] is None
    denied_names.add("spam")
    assert ok(act(bob, contest, "rematch"), 201)["title"] is None


@pytest.mark.parametrize("signs_in", [False, True])
def test_a_title_stays_its_authors_in_a_rematch(ann, bob, cy, guest, signs_in):
    author = guest if signs_in else ann
    block(bob, author)
    contest = invite(author, bob, cy, title="Rude")
    ok(act(bob, contest, "decline")), give_up(author, contest), give_up(cy, contest)
    again = ok(act(cy, contest, "rematch"), 201)
    signs_in and guest.login("ann")
    assert (read(bob, again)["title"], again["title"]) == (None, "Rude")
    assert ok(act(cy, again, "report", reason="Rude"), 201)["player_id"] == id_of(ann)
    users.set_banned(user := ann.user, banned=True)
    assert read(cy, again)["title"] is None
    users.delete(user)
    assert not Contest.objects.exclude(title="").exists()
