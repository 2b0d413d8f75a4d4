from datetime import UTC, datetime
from functools import partial
from uuid import UUID

import pytest

from games.models import DailyDeal, GameSession, Standing
from games.registry import GAMES
from games.services import starting, tallies
from games.services.digests import digest
from tests.players import TRIPEAKS, ok, problem, stored
from tests.races import at_once, meet_before

pytestmark = pytest.mark.usefixtures("clock")

TODAY = "2026-03-02"
GRACE, CLOSE = datetime(2026, 3, 3, 0, 30, tzinfo=UTC), datetime(2026, 3, 3, 1, tzinfo=UTC)


def ask(player, game=TRIPEAKS, *, key="", **wish):
    body = {"game": game, "deal": "daily", **wish}
    return player.request("post", "/sessions", body, headers={"Idempotency-Key": key})


practise = partial(ask, practice=True)


@pytest.fixture
def attempt(player):
    """The player's daily, given up."""
    return player.abandon(ok(ask(player), 201))


@pytest.mark.parametrize("game", GAMES)
def test_practice_follows_the_attempt_and_deals_the_same_cards(game, player):
    DailyDeal.objects.create(game=game, date=TODAY, number=2**40 + 1, difficulty="easy", line="draw")
    assert problem(practise(player, game)) == (409, "daily_not_over")
    first = ok(ask(player, game, practice=False), 201)
    assert problem(practise(player, game)) == (409, "daily_not_over")
    player.abandon(first)
    again = ok(practise(player, game), 201)
    assert (again["board"], again["date"], again["number"]) == (first["board"], TODAY, None)
    assert [(one["practice"], one["ranked"]) for one in (first, again)] == [(False, True), (True, False)]
    assert ok(practise(player, game)) == again
    player.abandon(again)
    assert ok(practise(player, game), 201)["id"] != again["id"]


@pytest.mark.parametrize("first_try", ["abandon", "win_unsuspected"])
def test_it_changes_no_status_calendar_streak_or_board(first_try, player):
    def state():
        paths = ("/games/tripeaks/daily", "/games/tripeaks/calendar")
        return [ok(player.get(path)) for path in paths], set(Standing.objects.values_list("board", "key"))

    getattr(player, first_try)(ok(ask(player), 201))
    before, game = state(), ok(practise(player), 201)
    assert state() == before
    result = player.win(game)["result"]
    assert (result["ranked"], result["why_not"], result["rank"]) == (False, "practice", None)
    assert (state(), stored(game).result.flagged) == (before, False)


def test_it_is_in_no_statistic(player):
    player.win_unsuspected(ok(ask(player), 201))
    before = ok(player.get("/me/stats"))
    player.win(ok(practise(player), 201))
    player.abandon(player.move(ok(practise(player), 201), "draw"))
    player.move(ok(practise(player), 201), "draw")
    assert ok(player.get("/me/stats")) == before
    tallies.rebuild(player.user)
    assert ok(player.get("/me/stats")) == before


def test_it_is_sealed_until_the_close(player, attempt, anyone, clock):
    game = player.win(ok(practise(player, face_up=True), 201))
    own, number = f"/sessions/{game['id']}", str(stored(game).number)
    link = ok(player.post(f"{own}/share"), 201)
    assert "Practice" in link["text"]
    paths = [own, f"{own}/replay", "/sessions", "/me/export", f"/shared/{link['token']}"]
    assert [path for path in paths if number in str(ok(player.get(path)))] == []
    shared = ok(anyone.get(paths[-1]))
    assert (shared["replay"], shared["practice"]) == (None, True)
    assert problem(player.get(f"{own}/review")) == (409, "daily_still_open")
    assert problem(player.get(f"{own}/analysis")) == (409, "daily_still_open")
    clock.move_to(CLOSE)
    assert [path for path in paths if number in str(ok(player.get(path)))] == paths


def test_the_daily_itself_never_resumes_a_practice_game(player, attempt, clock):
    game = ok(practise(player), 201)
    assert ok(ask(player))["id"] == ok(ask(player, practice=None))["id"] == attempt["id"]
    clock.move_to(CLOSE)
    replayed = ok(ask(player, date=TODAY), 201)
    assert (replayed["practice"], replayed["id"] == game["id"]) == (False, False)


def test_yesterdays_daily_can_be_practised_until_it_closes(player, attempt, clock):
    clock.move_to(GRACE)
    assert problem(practise(player)) == (409, "daily_not_over")
    game = player.abandon(ok(practise(player, date=TODAY, key="once"), 201))
    clock.move_to(CLOSE)
    assert ok(practise(player, date=TODAY, key="once"))["id"] == game["id"]
    assert practise(player, date=TODAY).json()["error_codes"] == {"date": ["daily_closed"]}
    assert problem(practise(player, date="2026-03-04")) == (404, "not_found")


def test_it_counts_against_the_cap_on_open_games(player, attempt, monkeypatch):
    monkeypatch.setattr(starting, "MAX_OPEN_GAMES", 1)
    other = player.start(TRIPEAKS, number=1)
    assert problem(practise(player)) == (409, "too_many_open_games")
    player.abandon(other)
    assert [practise(player).status_code for _ in range(2)] == [201, 200]


@pytest.mark.django_db(transaction=True)
def test_a_double_tap_starts_one_game(player, attempt, monkeypatch):
    meet_before(monkeypatch, starting, "_store")
    replies = at_once(*[partial(practise, player)] * 2)
    assert sorted(reply.status_code for reply in replies) == [200, 201]
    assert GameSession.objects.filter(practice=True).count() == 1


def test_a_key_tells_practice_from_the_daily(player):
    first = player.abandon(ok(ask(player, key="one"), 201))
    assert ok(ask(player, key="one", practice=False))["id"] == first["id"]
    assert problem(practise(player, key="one")) == (409, "idempotency_key_reused")


def test_fingerprints_that_are_stored_still_match():
    contest = UUID(int=1)
    assert starting.NewGame(TRIPEAKS, "daily").fingerprint() == digest(TRIPEAKS, "daily", *[None] * 4)
    assert starting.NewGame(TRIPEAKS, contest=contest).fingerprint() == digest(TRIPEAKS, *[None] * 5, contest, None)


def test_only_an_accounts_daily_can_be_practised(player, guest):
    for wish in ({}, {"deal": "random"}, {"number": 1}):
        assert player.post("/sessions", game=TRIPEAKS, practice=True, **wish).json()["error_codes"] == {
            "practice": ["conflict"]
        }
        assert not player.start(TRIPEAKS, practice=False, **wish)["practice"]
    assert problem(practise(guest)) == (403, "account_required")


def test_an_operator_can_switch_it_off(player, attempt, settings):
    settings.SOLITAIRE_FRIENDS = False
    assert problem(practise(player)) == (409, "switched_off")
    assert ok(ask(player, practice=False))["id"] == attempt["id"]
