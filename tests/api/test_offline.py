import json
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.http.parsing import MAX_BODY_BYTES
from config.conformance.uploads import played, upload
from games import analysis
from games.models import GameSession
from games.registry import GAMES
from games.rules.shuffle import deck_for
from games.services import deals, importing, starting
from tests.api.test_sessions import fill_pool
from tests.players import BOTH_GAMES, RUSSIAN_POINT, TRIPEAKS, ok, problem

pytestmark = pytest.mark.usefixtures("clock")


def line_of(game, number=1):
    return analysis.solve_deal(GAMES[game], number, deep=True).moves


def pack(player, count, game=TRIPEAKS, **fields):
    return ok(player.post("/packs", game=game, count=count, **fields))["results"]


@pytest.mark.parametrize("game", BOTH_GAMES)
@pytest.mark.parametrize("pool_size", [0, 20])
def test_a_pack_has_proved_deals_of_the_band_with_their_decks(guest, settings, game, pool_size):
    fill_pool(settings, game, pool_size)
    found = pack(guest, 3, game, difficulty="easy")
    assert len({deal["number"] for deal in found}) == 3
    for deal in found:
        assert deal["deck"] == list(deck_for(deal["number"]))
        assert deal["difficulty"] == analysis.rate_deal(GAMES[game], deal["number"]).difficulty == "easy"
        assert analysis.solve_deal(GAMES[game], deal["number"]).verdict == "winnable"
        assert deal["number"] < deals.SMALLEST_DAILY_NUMBER


def test_a_pack_and_a_ranked_game_never_share_a_deal(player, guest, settings):
    pool = fill_pool(settings, TRIPEAKS, 7)
    before = player.start(TRIPEAKS)["number"]
    packed = {deal["number"] for deal in pack(player, 2) + pack(player, 3)}
    after = player.start(TRIPEAKS)["number"]
    assert {before, *packed, after} == pool
    assert player.start(TRIPEAKS)["number"] not in pool
    assert {deal["number"] for deal in pack(player, 2)}.isdisjoint(pool)


def test_a_guests_packs_follow_it_into_the_account(player, guest, settings):
    pool = fill_pool(settings, TRIPEAKS, 3)
    session = player.start(TRIPEAKS)
    pack(guest, 3)
    guest.login("owner")
    assert set(ok(player.get("/me/export"))["packed_deals"]) == pool
    assert not player.read(session)["ranked"]
    assert player.start(TRIPEAKS)["number"] not in pool


def test_a_pack_is_bounded_and_never_empty(guest, monkeypatch):
    assert problem(guest.post("/packs", game=TRIPEAKS, count=101)) == (400, "invalid")
    monkeypatch.setattr(deals, "ON_THE_SPOT_SECONDS", 0)
    assert problem(guest.post("/packs", game=TRIPEAKS, count=1)) == (503, "no_deal_ready")


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_an_imported_win_counts_once_in_statistics_and_on_no_board(player, game):
    line = line_of(game)
    body = played(line, game, undos=2)
    won = ok(upload(player, body), 201)
    assert (won["id"], won["status"], won["offline"], won["ranked"]) == (body["id"], "won", True, False)
    assert (won["time_ms"], won["active_ms"], won["undos"]) == (9000 + 1000 * len(line), 1000 * (len(line) - 1), 2)
    assert won["result"]["why_not"] == "offline"
    assert ok(upload(player, body)) == won == player.read(won)
    assert [row["at_ms"] for row in player.read(won, "/replay")["moves"]] == body["move_times_ms"]
    assert sum(row["won"] for row in ok(player.get("/me/stats"))["results"]) == 1
    assert player.board(game, "wins")["total"] == 0


def test_an_unfinished_import_is_played_on_and_a_late_repeat_changes_nothing(guest):
    body = played(["5C", "4C"])
    session = guest.move(guest.undo(ok(upload(guest, body), 201)), "draw")
    assert [row["move"] for row in guest.read(session, "/replay")["moves"]] == ["5C>w", "draw"]
    assert session["active_ms"] == 1000 + 60_000
    assert ok(upload(guest, body)) == {**session, "events": []}


def test_a_later_upload_adds_to_the_first(guest):
    line = line_of(TRIPEAKS)
    whole = played(line)
    part = whole | {"moves": line[:5], "move_times_ms": whole["move_times_ms"][:5]}
    first = ok(upload(guest, part), 201)
    won = ok(upload(guest, whole))
    assert (won["status"], won["version"], won["active_ms"]) == ("won", first["version"] + 1, 1000 * (len(line) - 1))
    assert ok(upload(guest, part)) == ok(upload(guest, whole)) == won


def test_a_later_upload_may_give_the_game_up(guest):
    body = played(["5C"])
    ok(upload(guest, body), 201)
    assert ok(upload(guest, body, abandoned=True))["status"] == ok(upload(guest, body))["status"] == "abandoned"
    assert ok(upload(guest, played([], abandoned=True)), 201)["time_ms"] == 0


def test_an_upload_never_overwrites_another_game(guest, stranger):
    body = played(["5C"])
    session = ok(upload(guest, body), 201)
    online = guest.start(TRIPEAKS, number=1)
    for changes in ({"moves": ["draw"]}, {"face_up": True}, {"id": online["id"]}):
        response = upload(guest, body, **changes)
        assert problem(response) == (409, "import_conflict")
        assert response.json()["session"] in (session, online)
    response = upload(stranger, body)
    assert problem(response) == (409, "import_conflict")
    assert "session" not in response.json()
    assert (guest.read(session), guest.read(online)) == (session, online)


@pytest.mark.parametrize(
    ("changes", "refusal", "index"),
    [
        ({"moves": ["5C", "4C", "KD"]}, (422, "illegal_move"), 2),
        ({"moves": ["5C", "nonsense", "3C"]}, (400, "malformed_move"), 1),
        ({"move_times_ms": [-1, 2, 3]}, (422, "impossible_time"), 0),
        ({"move_times_ms": [1, 3, 2]}, (422, "impossible_time"), 2),
        ({"move_times_ms": [1, 66 * 60_000, 2**53]}, (422, "impossible_time"), 1),
        ({"started_at": "2026-03-02T12:06:00Z"}, (422, "impossible_time"), None),
        ({"started_at": "1970-01-01T00:00:00Z"}, (422, "impossible_time"), None),
        ({"move_times_ms": [1, 2]}, (400, "invalid"), None),
        ({"move_times_ms": [1, 2, "3"]}, (400, "invalid"), None),
        ({"move_times_ms": [1, 2, float("nan")]}, (400, "invalid"), None),
        ({"game": RUSSIAN_POINT, "face_up": True}, (400, "invalid"), None),
        ({"moves": ["draw"] * 1001, "move_times_ms": [0] * 1001}, (400, "invalid"), None),
    ],
)
def test_a_bad_upload_is_refused_with_its_index_and_stores_nothing(guest, changes, refusal, index):
    response = upload(guest, played(["5C", "4C", "3C"]), **changes)
    assert (problem(response), response.json().get("index")) == (refusal, index)
    assert not GameSession.objects.exists()


def test_a_clock_that_is_a_little_fast_stores_nothing_in_the_future(guest):
    body = played(["5C"], started_at="2026-03-02T14:02:00+02:00", move_times_ms=[999.6], abandoned=True)
    session = ok(upload(guest, body), 201)
    assert (session["finished_at"], session["time_ms"]) == ("2026-03-02T12:00:00Z", 1000)


def test_the_longest_upload_fits_a_body():
    most = importing.MAX_IMPORTED_MOVES
    assert len(json.dumps(played(["KS>6"] * most, move_times_ms=[10**12] * most))) < MAX_BODY_BYTES


def test_an_import_of_an_open_ranked_games_number_unranks_it(player):
    session = player.start(RUSSIAN_POINT)
    ok(upload(player, played([], number=session["number"], face_up=True)), 201)
    assert (session["ranked"], player.read(session)["ranked"]) == (True, False)


def test_only_an_unfinished_import_needs_room(guest, monkeypatch):
    monkeypatch.setattr(starting, "MAX_OPEN_GAMES", 0)
    assert problem(upload(guest, played([]))) == (409, "too_many_open_games")
    ok(upload(guest, played([], abandoned=True)), 201)


@pytest.mark.parametrize("value", [True, False, 0, 1, 1.5, [], 2**127])
def test_an_id_must_be_text(player, value):
    for field, response in (
        ("id", upload(player, played([]), id=value)),
        ("contest", player.post("/sessions", game=TRIPEAKS, contest=value)),
    ):
        assert (problem(response), list(response.json()["errors"])) == ((400, "invalid"), [field])


def test_a_fast_clock_does_not_shorten_a_game_that_arrives_in_two_parts(player, clock):
    whole = played(line_of(TRIPEAKS), started_at=(timezone.now() + timedelta(minutes=2)).isoformat())
    ok(upload(player, whole, moves=whole["moves"][:1], move_times_ms=whole["move_times_ms"][:1]), 201)
    clock.shift(1)
    won = ok(upload(player, whole))
    assert (won["time_ms"], won["finished_at"]) == (whole["move_times_ms"][-1], "2026-03-02T12:00:01Z")
