"""A game is a rules class, a solver class and a line in the registry. This toy one uses no other hook."""

import pytest

from games.registry import GAMES, Game
from solver_worker import stock
from tests import contract
from tests.no_spades import NoSpades, NoSpadesSolver
from tests.players import ok, problem


@pytest.fixture(autouse=True)
def third_game(monkeypatch):
    contract.forget()
    monkeypatch.setitem(GAMES, NoSpades.slug, Game(NoSpades(), NoSpadesSolver()))
    yield
    contract.forget()


def test_it_is_stocked_played_hinted_and_ranked(player, settings):
    settings.SOLITAIRE_POOL_SIZE = 3
    stock.fill_pool(GAMES["no-spades"])
    stock.schedule_dailies(GAMES["no-spades"])
    assert ok(player.get("/games"))["results"][-1]["name"] == "No Spades"

    session = player.start("no-spades", deal="daily")
    assert problem(player.send(session, "moves", moves=["draw"])) == (400, "malformed_move")
    assert problem(player.send(session, "moves", moves=["AS"])) == (422, "illegal_move")
    session = player.undo(player.move(session, session["board"]["top"]))
    while session["status"] == "playing":
        session = player.move(session, player.hint(session)["move"])
    assert session["board"] == {"top": None, "left": 0}
    assert len(player.read(session, "/replay")["moves"]) == 4

    player.win(player.start("no-spades", difficulty="easy"))
    assert player.board("no-spades", "daily")["me"]["hints"] == 4
    assert player.board("no-spades", "wins")["me"]["wins"] == 1
    assert [row["won"] for row in ok(player.get("/me/stats"))["results"] if row["game"] == "no-spades"] == [2]
    assert ok(player.get("/games/no-spades/deals/1"))["verdict"] == "winnable"


def test_it_joins_the_schema():
    schemas = contract.document()["components"]["schemas"]
    assert schemas["Session"]["discriminator"]["mapping"]["no-spades"].endswith("/NoSpadesSession")
    assert list(schemas["NoSpadesBoard"]["properties"]) == ["top", "left"]
