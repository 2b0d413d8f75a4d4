"""From an invitation to the close, and what the home screen, the profile and the feed say of it."""

from datetime import timedelta

import pytest

from games.models import GameSession, Result
from games.models.contests import Contest, ContestEntry
from games.registry import GAMES
from games.selectors import contest_players, home
from games.services import close_copies, closing, contests, repairs, results
from tests.api.test_contests import HOUR, challenge, enter, event, id_of, read, rows, start
from tests.friends.loop import act, give_up, invite, news, on_home, state, statuses, win
from tests.players import KLONDIKE, TRIPEAKS, Player, ok, problem, stored

pytestmark = pytest.mark.usefixtures("clock")


def test_the_whole_loop(ann, bob, stranger, clock):
    contest = invite(ann, bob, deals=2, title="  Friday   cup ")
    assert (contest["title"], contest["by_invitation"], contest["my_status"]) == ("Friday cup", True, "playing")
    (seen,) = ok(bob.get("/me/home"))["contests"]
    assert (seen["my_status"], seen["joined"], seen["maker"]["username"]) == ("invited", False, "ann")
    assert ok(bob.get("/contests"))["results"] == [seen] == [read(bob, contest)]
    assert problem(enter(stranger, contest)) == (403, "cannot_enter")
    assert problem(stranger.get(f"/contests/{contest['id']}/players")) == (403, "not_an_entrant")

    first = win(ann, contest, clock)
    give_up(ann, contest)
    assert (statuses(bob, contest), on_home(ann)) == ({"ann": "finished", "bob": "invited"}, [])
    win(bob, contest, clock, 20)
    assert [(row["status"], row["rounds_over"]) for row in read(ann, contest, "/players")["results"]] == [
        ("finished", 2),
        ("playing", 1),
    ]
    assert (state(contest), ann.read(first)["number"], read(ann, contest)["winner"]) == ("open", None, None)

    last = win(bob, contest, clock, 20)
    assert (last["number"], last["result"]["ranked"], last["result"]["rank"]) == (stored(last).number, True, 1)
    assert bob.read(last)["result"] == last["result"]
    assert on_home(ann) == on_home(bob) == [contest["id"]]
    closed = read(ann, contest)
    assert (closed["state"], closed["closed_early"], closed["winner"]["username"]) == ("closed", True, "bob")
    assert [one["number"] for one in closed["rounds"]] == [ann.read(first)["number"], last["number"]]
    assert (on_home(ann), on_home(bob)) == ([], [contest["id"]])
    assert read(ann, contest, f"/players/{id_of(bob)}/rounds/2/replay") == bob.read(last, "/replay")
    assert ann.read(first, "/review")["verdict"]

    a, b = id_of(ann), id_of(bob)
    assert news() == [
        ("invited", a, [b]),
        *[("round_finished", a, [b])] * 2,
        *[("round_finished", b, [a])] * 2,
        ("contest_closed", a, sorted([a, b])),
    ]


@pytest.mark.parametrize("game", GAMES)
def test_every_game_closes_once_all_are_done(ann, guest, game):
    contest = invite(ann, guest, game=game, face_up=None)
    assert on_home(guest, games="all") == [contest["id"]]
    assert on_home(guest) == [contest["id"]] * GAMES[game].listed_unasked
    assert give_up(ann, contest)["number"] is None
    assert give_up(guest, contest)["number"] == read(ann, contest)["rounds"][0]["number"] > 0
    assert (state(contest), read(ann, contest)["winner"]) == ("closed", None)
    assert ok(act(guest, contest, "rematch"), 201)["game"] == game


def test_a_challenge_by_link_waits_for_its_time_and_then_is_told_of_once(ann, bob, anyone, clock):
    contest = challenge(ann, invite=[])
    win(ann, contest, clock)
    give_up(bob, contest)
    closing.work_off(60)
    assert (state(contest), news(), on_home(ann)) == ("open", [], [])
    assert statuses(anyone, contest) == {"ann": "finished", "bob": "finished"}
    clock.shift(HOUR)
    for _ in range(2):
        assert not closing.work_off(60)
    assert news() == [("contest_closed", id_of(ann), sorted(map(id_of, (ann, bob))))]
    assert on_home(ann) == [contest["id"]]
    assert (read(ann, contest)["closed_early"], read(ann, contest)["winner"]["username"]) == (False, "ann")


def test_an_unanswered_invitation_lapses_at_the_close(ann, bob, clock):
    contest = invite(ann, bob)
    clock.shift(HOUR)
    assert on_home(bob) == ok(bob.get("/contests"))["results"] == []
    assert problem(enter(bob, contest)) == problem(act(bob, contest, "decline")) == (409, "contest_closed")
    assert statuses(ann, contest)["bob"] == "invited"


def test_declining_is_final_and_safe_to_repeat(ann, bob, cy, stranger):
    contest = invite(ann, bob, cy)
    win(ann, contest)
    assert ok(act(ann, contest, "decline"))["my_status"] == "finished"
    assert ok(act(bob, contest, "decline"))["my_status"] == "declined"
    assert (on_home(bob), state(contest)) == ([], "open")
    assert problem(enter(bob, contest)) == (403, "cannot_enter")
    assert problem(act(stranger, contest, "decline")) == (403, "not_an_entrant")
    assert [ok(act(cy, contest, "decline"))["state"] for _ in range(2)] == ["closed"] * 2
    assert news()[-1] == ("contest_closed", id_of(ann), [id_of(ann)])


@pytest.mark.parametrize("by_invitation", [True, False])
def test_leaving_keeps_my_wins_and_ends_my_open_round(ann, bob, by_invitation):
    contest = invite(ann, *[bob] * by_invitation, deals=3)
    win(bob, contest)
    session = start(bob, contest)
    ok(act(bob, contest, "decline"))
    assert (bob.read(session)["status"], bob.read(session)["number"]) == ("abandoned", None)
    assert problem(enter(bob, contest)) == (403, "cannot_enter")
    assert (statuses(ann, contest)["bob"], rows(ann, contest), on_home(bob)) == ("declined", [("bob", 1)], [])


def test_the_maker_may_remove_it_until_anyone_starts(ann, bob):
    removed, started = invite(ann, bob), invite(ann, bob)
    start(bob, started)
    assert problem(bob.delete(f"/contests/{removed['id']}")) == (403, "not_the_maker")
    assert problem(ann.delete(f"/contests/{event().pk}")) == (403, "not_the_maker")
    assert problem(ann.delete(f"/contests/{started['id']}")) == (409, "contest_has_entrants")
    ok(ann.delete(f"/contests/{removed['id']}"), 204)
    assert problem(enter(bob, removed)) == (404, "not_found")
    assert on_home(ann) == on_home(bob) == [started["id"]]


def test_only_challenges_that_wait_for_me_count_against_my_caps(ann, bob, cy, monkeypatch):
    monkeypatch.setattr(contests, "MAX_OPEN_MADE", 1)
    monkeypatch.setattr(contests, "MAX_OPEN_JOINED", 1)
    first, second = invite(ann, bob), invite(cy, bob)
    assert problem(ann.post("/contests", game=TRIPEAKS)) == (409, "too_many_contests")
    give_up(ann, first)
    ok(act(ann, challenge(ann), "decline"))
    challenge(ann)
    session = start(bob, second)
    assert problem(enter(bob, first)) == (409, "too_many_contests")
    assert statuses(ann, first)["bob"] == "invited"
    bob.abandon(session)
    start(bob, first)


def test_home_shows_the_newest_of_each_kind_and_says_if_there_are_more(ann, bob, clock, monkeypatch):
    monkeypatch.setattr(home, "MOST_OF_A_KIND", 2)
    made = []
    for hours in (1, 1, 5, 6, 4):
        made.append(invite(ann, bob, hours=hours)["id"])
        clock.shift(1)
    invite(ann, bob, game=KLONDIKE, face_up=None, hours=9)
    clock.shift(HOUR)
    assert (on_home(bob), on_home(ann)) == ([made[4], made[3]], [made[4], made[3], made[1], made[0]])
    assert ok(ann.get("/me/home"))["more_contests"]
    ok(act(ann, {"id": made[4]}, "decline"))
    assert not ok(ann.get("/me/home"))["more_contests"]


@pytest.mark.parametrize("path", ["/me/home", "/contests/{id}", "/contests/{id}/players"])
def test_polling_gets_304_until_something_changes(ann, bob, clock, path):
    contest = invite(ann, bob)
    give_up(ann, contest)
    path = path.format(**contest)
    since = {"If-None-Match": ann.get(path)["ETag"]}
    clock.shift(60)
    assert ann.request("get", path, headers=since).status_code == 304
    ok(act(bob, contest, "decline"))
    assert ann.request("get", path, headers=since).status_code == 200


def test_the_players_of_a_large_contest_come_in_pages(new_player, anyone, clock, monkeypatch):
    monkeypatch.setattr(contest_players, "MOST_TO_TELL", 2)
    cup = {"id": str(event().pk), "game": TRIPEAKS}
    clock.shift(HOUR)
    for name in ("one", "two", "three"):
        start(new_player(name), cup)
        clock.shift(1)
    page = read(anyone, cup, "/players", limit=2)
    assert [row["username"] for row in page["results"] + ok(anyone.get(page["next"]))["results"]] == [
        "three",
        "two",
        "one",
    ]
    clock.shift(HOUR)
    closing.work_off(60)
    assert news() == [("contest_closed", "", None)]


def test_a_close_holds_before_every_game_has_its_copy(ann, bob, cy, clock, monkeypatch):
    monkeypatch.setattr(close_copies, "ROWS_AT_ONCE", 1)
    cup = {"id": str(event().pk), "game": TRIPEAKS}
    clock.shift(HOUR)
    games = {player: start(player, cup) for player in (ann, bob, cy)}
    closing.close_now(closing.lock_to_change(cup["id"]))
    late = next(player for player, session in games.items() if player.read(session)["number"] is None)
    assert late.win(games[late])["result"]["why_not"] == late.read(games[late])["result"]["why_not"] == "closed"
    closing.work_off(60)
    contest = Contest.objects.get()
    copies = {*GameSession.objects.values_list("contest_closes_at"), *ContestEntry.objects.values_list("closes_at")}
    assert (copies, contest.unsettled, len(news())) == ({(contest.closes_at,)}, False, 1)


def test_a_profile_has_my_record_against_that_player(ann, bob, anyone, clock):
    def record(viewer, other):
        return ok(viewer.get(f"/players/{id_of(other)}"))["record"]

    for mine, theirs in ((10, 20), (10, None), (30, 20), (None, None)):
        contest = invite(ann, bob)
        for player, seconds in ((ann, mine), (bob, theirs)):
            win(player, contest, clock, seconds) if seconds else give_up(player, contest)
    declined, still_open, cup = invite(ann, bob), challenge(ann, hours=9), {"id": str(event().pk), "game": TRIPEAKS}
    win(ann, declined)
    ok(act(bob, declined, "decline"))
    clock.shift(HOUR)
    for contest in (still_open, cup):
        win(ann, contest), give_up(bob, contest)
    clock.shift(HOUR)
    assert (record(ann, bob), record(bob, ann)) == (
        {"won": 2, "lost": 1, "drawn": 1},
        {"won": 1, "lost": 2, "drawn": 1},
    )
    assert record(ann, ann) is record(anyone, ann) is None
    assert ok(ann.get("/players", name="BOB"))["results"][0]["record"] == record(ann, bob)
    results.set_voided(Result.objects.earliest("finished_at"), voided=True)
    assert record(ann, bob) == {"won": 1, "lost": 2, "drawn": 1}


def test_my_opponents_are_those_whom_i_played_last(ann, bob, cy, stranger, clock):
    start(bob, invite(ann, bob, stranger))
    clock.shift(5)
    start(ann, challenge(cy))
    assert [row["username"] for row in ok(ann.get("/me/opponents"))["results"]] == ["cy", "bob"]
    ok(ann.request("put", f"/me/blocks/{id_of(cy)}"), 204)
    assert [row["username"] for row in ok(ann.get("/me/opponents"))["results"]] == ["bob"]
    assert [row["username"] for row in ok(cy.get("/me/opponents"))["results"]] == ["ann"]


def test_a_guest_is_known_by_its_display_name(ann, clock):
    guest, contest = Player.guest(), challenge(ann)
    ok(guest.patch("/me", display_name="Zoë"))
    win(guest, contest, clock)
    assert [row["is_guest"] for row in read(ann, contest, "/players")["results"] if row["username"] == "Zoë"] == [True]
    clock.shift(timedelta(days=1))
    assert read(ann, contest)["winner"]["username"] == "Zoë"
    assert ok(act(guest, contest, "rematch"), 201)["maker"]["username"] == "Zoë"


def test_the_repair_notes_what_was_finished_on_an_old_host(ann):
    contest = challenge(ann)
    give_up(ann, contest)
    ContestEntry.objects.update(status="playing")
    repairs.schedule()
    repairs.work_off(60)
    assert statuses(ann, contest) == {"ann": "finished"}


def test_the_switch_refuses_what_an_old_host_cannot_serve(ann, bob, settings, clock):
    contest = challenge(ann, title="By link")
    settings.SOLITAIRE_FRIENDS = False
    refusals = [ann.post("/contests", game=TRIPEAKS, invite=[id_of(bob)]), act(ann, contest, "decline")]
    refusals.append(ann.post("/contests", game=TRIPEAKS, title="Cup"))
    assert {problem(one) for one in (*refusals, act(ann, contest, "rematch"))} == {(409, "switched_off")}
    start(bob, challenge(ann))


def test_a_hidden_games_challenges_take_no_room(ann, settings, monkeypatch):
    monkeypatch.setattr(contests, "MAX_OPEN_MADE", 1)
    monkeypatch.setattr(contests, "MAX_OPEN_JOINED", 1)
    challenge(ann)
    settings.SOLITAIRE_GAMES = [KLONDIKE]
    assert on_home(ann, games="all") == []
    challenge(ann, game=KLONDIKE, face_up=None)
