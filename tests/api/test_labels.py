import datetime as dt
from uuid import UUID

import pytest
from django.db import connection

from games.models import GameSession
from games.selectors import sessions
from games.services import feed, service_keys
from games.services.digests import digest
from games.services.importing import OfflineGame
from games.services.starting import NewGame
from tests.api.test_offline import line_of, played, upload
from tests.players import TRIPEAKS, Player, ok, problem, stored

LABEL = " Wörld 2/<b>🂡 & 1 "


def ids(player, **query):
    return [session["id"] for session in ok(player.get("/sessions", **query))["results"]]


def test_a_label_comes_back_exactly_wherever_its_player_and_the_studio_look(guest, player):
    session = guest.start(TRIPEAKS, label=LABEL)
    won = guest.win(session)
    guest.login("owner")
    told = ok(Player(service_keys.create("levels")[1]).get("/service/events"))["results"][1]["session"]
    listed, exported = ok(player.get("/sessions"))["results"], ok(player.get("/me/export"))["sessions"]
    assert [one["label"] for one in (session, won, player.read(session), told, *listed, *exported)] == [LABEL] * 6
    row = stored(session)
    assert feed.game_finished(player.user, row, row.result) == told | {"ranked": True, "why_not": None}


@pytest.mark.parametrize("order", ["created", "updated"])
def test_the_list_is_filtered_by_the_exact_label(player, guest, order, clock):
    started = []
    for label in (LABEL, LABEL.strip(), LABEL, None, LABEL.lower(), ""):
        clock.shift(1)
        started.append(player.start(TRIPEAKS, number=1, label=label))
    player.abandon(started[2])
    guest.start(TRIPEAKS, number=1, label=LABEL)
    first = ok(player.get("/sessions", label=LABEL, order=order, limit=1))
    second = ok(player.get(first["next"]))
    assert [one["id"] for one in first["results"] + second["results"]] == [started[2]["id"], started[0]["id"]]
    assert second["next"] is None
    assert ids(player, label="", order=order) == [started[5]["id"], started[3]["id"]]
    assert started[5]["label"] is started[3]["label"] is None


def test_the_filter_reads_only_a_page_of_a_long_history(player):
    user, start = player.user, dt.datetime(2026, 1, 1, tzinfo=dt.UTC)
    moments = (start + dt.timedelta(seconds=n) for n in range(2000))
    GameSession.objects.bulk_create(
        GameSession(user=user, game=TRIPEAKS, number=1, label=f"level {n // 200}", created_at=at, finished_at=at)
        for n, at in enumerate(moments)
    )
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE games_gamesession")
    found = sessions.own_sessions(user, TRIPEAKS, None, label="level 0")
    assert "using sessions_by_label" in found.order_by("-created_at", "-pk")[:21].explain()
    finished = sessions.by_last_played(found)[1]
    assert "using finished_sessions_by_label" in finished.order_by("-moment", "-pk")[:21].explain()


@pytest.mark.parametrize("label", ["x" * 101, "a\0b", "\ud800", 12, ["a"]])
def test_a_bad_label_is_refused_by_name(player, label):
    replies = [player.post("/sessions", game=TRIPEAKS, label=label), upload(player, played(["draw"]), label=label)]
    if label in ("x" * 101, "a\0b"):
        replies.append(player.get("/sessions", label=label))
    assert {(*problem(reply), *reply.json()["errors"]) for reply in replies} == {(400, "invalid", "label")}
    assert player.start(TRIPEAKS, number=1, label="🂡" * 100)["label"] == "🂡" * 100


def test_a_resumed_game_keeps_its_label_and_no_other_player_sees_it(player, guest, anyone, clock):
    contest = ok(player.post("/contests", game=TRIPEAKS, deals=1, hours=1), 201)
    for wish in ({"deal": "daily"}, {"contest": contest["id"]}):
        session = player.start(TRIPEAKS, label="secret", **wish)
        assert ok(player.post("/sessions", game=TRIPEAKS, label="other", **wish))["label"] == "secret"
    player.win_unsuspected(session)
    guest.abandon(guest.start(TRIPEAKS, contest=contest["id"]))
    token = player.post(f"/sessions/{session['id']}/share").json()["token"]
    clock.shift(2 * 3600)
    shared = ok(anyone.get(f"/shared/{token}"))
    beside = ok(guest.get(f"/contests/{contest['id']}/players/{player.user.player_id}/rounds/1/replay"))
    assert shared["replay"]["id"] == beside["id"] == session["id"]
    assert "secret" not in f"{shared} {beside}"


def test_an_import_keeps_the_label_of_its_first_upload(player):
    line = line_of(TRIPEAKS)
    first = ok(upload(player, played(line[:2]), label=LABEL), 201)
    won = ok(upload(player, played(line), id=first["id"], label="other"))
    assert (won["status"], won["label"], ids(player, label=LABEL)) == ("won", LABEL, [first["id"]])


def test_a_label_is_part_of_an_idempotent_request(player):
    def start(label):
        return player.request("post", "/sessions", {"game": TRIPEAKS, "label": label}, headers={"Idempotency-Key": "k"})

    assert ok(start("1"), 201)["id"] == ok(start("1"))["id"]
    assert problem(start("2")) == problem(start(None)) == (409, "idempotency_key_reused")


def test_fingerprints_without_a_label_are_those_that_are_stored():
    assert NewGame(TRIPEAKS).fingerprint() == digest(TRIPEAKS, None, None, None, None, None)
    game = (UUID(int=1), TRIPEAKS, 1, dt.datetime(2026, 1, 1, tzinfo=dt.UTC), ["draw"], [5], False, 0, False)
    assert OfflineGame(*game).fingerprint() == digest(*game)
