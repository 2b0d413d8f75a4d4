"""A package's game that was written against ec9c05a's protocols, and any such game in the schema."""

from __future__ import annotations

import re
from typing import NotRequired, TypedDict

import pytest
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.validation import validate_schema
from jsonschema import Draft202012Validator

from config.schema.flatten import for_generators
from games.registry import Game
from games.rules.cards import Card
from solver_worker import stock
from tests import contract
from tests.api.test_contests import start
from tests.api.test_offline import line_of, pack, played, upload
from tests.api.test_third_game import NoSpades, NoSpadesSolver
from tests.friends.loop import invite
from tests.players import ok

SLUG = NoSpades.slug


class Released(NoSpades):
    """Its slots are written out, as that release's `slot` made them."""

    slots = tuple({key: slot[key] for key in ("id", "kind", "x", "y", "suit", "covered_by")} for slot in NoSpades.slots)


@pytest.fixture
def add(install):
    contract.forget()
    yield lambda rules: install(Game(rules, NoSpadesSolver(), listed_unasked=False))
    contract.forget()


@pytest.fixture
def game(add, settings, db, clock):
    settings.SOLITAIRE_POOL_SIZE = 5
    game = add(Released())
    stock.fill_pool(game)
    stock.schedule_dailies(game)
    return game


def test_it_is_listed_only_when_asked_for(game, player):
    session = player.start(SLUG, deal="winnable")
    player.move(session, *session["legal_moves"])
    ok(player.post("/contests", game=SLUG), 201)
    for path in ("/games", "/sessions", "/contests", "/me/home", "/me/stats", f"/players/{player.user.player_id}"):
        assert [SLUG in player.get(path, **asked).text for asked in ({}, {"games": SLUG})] == [False, True], path
    entry = ok(player.get(f"/games/{SLUG}"))
    assert [entry[name] for name in ("family", "slot_board", "runs_long", "js_rules")] == [SLUG, False, False, None]
    assert [slot["fan"] for slot in entry["geometry"]["slots"]] == ["down", "none"]


def test_it_is_packed_imported_coached_shared_and_contested(game, player, stranger, anyone, client):
    assert len(pack(player, 1, SLUG)[0]["deck"]) == 52
    won = ok(upload(player, played(line_of(SLUG), SLUG)), 201)
    assert (won["status"], player.read(won, "/review")["deal_verdict"]) == ("won", "winnable")
    assert player.read(won, "/par")["par"] == 4
    assert player.read(won, "/analysis")["pending"]
    assert stock.analyse_one_game()
    assert not player.read(won, "/analysis")["pending"]
    token = ok(player.post(f"/sessions/{won['id']}/share"), 201)["token"]
    assert ok(anyone.get(f"/shared/{token}"))["replay"]["boards"][-1] == {"top": None, "left": 0}
    assert "No Spades" in client.get(f"/s/{token}").text

    contest = invite(player, stranger, game=SLUG, face_up=False)
    session = start(player, contest)
    assert ok(player.post(f"/sessions/{session['id']}/hint", peek=False))["move"] == session["legal_moves"][0]
    player.win_unsuspected(session)
    stranger.abandon(start(stranger, contest))
    assert ok(player.get(f"/contests/{contest['id']}"))["state"] == "closed"


class Slot(TypedDict):
    card: Card | None
    under: NotRequired[list[Slot]]
    note: NotRequired[str]


class Board(TypedDict):
    board: list[Slot]
    stock: list[Card]


def flat_board(name, field):
    return TypedDict(name, {field: int}), {field: 1}


NESTED = Board, {"board": [{"card": "AS", "under": [{"card": None}]}], "stock": []}
AWKWARD = {
    "bakers-dozen": ("Baker's Dozen (2/3)", *flat_board("TriPeaksBoard", "first")),
    "kosynka": ("Косынка", *flat_board("Доска", "second")),
    "reussite": ("Réussite", *flat_board("SlotBoard", "third")),
    "40": ("40", *flat_board("Session", "fourth")),
    "twin-1": ("Twin", *flat_board("TwinBoard", "fifth")),
    "twin-2": ("Twin", *flat_board("TwinBoard", "sixth")),
    "slot": ("Slot", *flat_board("Problem", "seventh")),
    "peaks": ("Tri Peaks", *flat_board("Card", "eighth")),
    "exported": ("Exported", *NESTED),
    "shared": ("tripeaks", *NESTED),
}


def test_no_name_that_a_package_chooses_harms_the_schema(add):
    ours = SchemaGenerator().get_schema(public=True)["components"]["schemas"]
    for slug, (name, board_type, board) in AWKWARD.items():
        members = {"slug": slug, "name": name, "board_type": board_type}
        add(type("Awkward", (NoSpades,), members | {"view": lambda *_, board=board, **__: board})())
    document = SchemaGenerator().get_schema(public=True)
    schemas = document["components"]["schemas"]
    validate_schema(document)
    validate_schema(for_generators(document))
    assert all(re.fullmatch("[A-Za-z][A-Za-z0-9]*", name) for name in schemas)
    assert len({name.lower() for name in schemas}) == len(schemas)
    for name in ("TriPeaksBoard", "TriPeaksSession", "SlotBoard", "SlotSession", "Slot", "Card", "ExportedSession"):
        assert schemas[name] == ours[name]

    variants = {slug: ref.rpartition("/")[2] for slug, ref in schemas["Session"]["discriminator"]["mapping"].items()}
    assert [variants[slug] for slug in ("bakers-dozen", "kosynka", "reussite", "twin-2")] == [
        *("BakersDozen23Session", "KosynkaSession", "ReussiteSession", "TwinSession2")
    ]
    for slug, (_, _, own) in AWKWARD.items():
        described = Draft202012Validator(schemas[variants[slug]]["properties"]["board"] | document)
        assert [board for _, _, board in AWKWARD.values() if described.is_valid(board) and board != own] == []
        described.validate(own)
