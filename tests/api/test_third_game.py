"""A game is a rules class, a solver class and a line in the registry. This toy one uses no other hook."""

import re
from typing import TypedDict

import pytest

from games.registry import GAMES, Game
from games.rules.cards import CARD_PATTERN, Card
from games.rules.events import flipped, moved
from games.rules.protocol import IllegalMove, slot
from games.solver.protocol import Bands, Solution, Verdict
from solver_worker import stock
from tests import contract
from tests.players import ok, problem


class NoSpadesBoard(TypedDict):
    top: Card | None
    left: int


class NoSpades:
    """Turn four cards one at a time and discard each. A spade cannot be discarded. A position is the cards left."""

    slug, name = "no-spades", "No Spades"
    how_to_play = ("Discard all four cards. A spade stops you.",)
    options = ()
    always_winnable, hint_sees_hidden_cards, counts_runs = False, True, False
    notation, notation_help = re.compile(f"{CARD_PATTERN}(>w)?"), "a card (7H)"
    slots = (slot(0, "pile", 0, 0), slot("w", "waste", 1, 0))
    board_type = NoSpadesBoard

    def deal(self, deck):
        return deck[:4]

    def legal_moves(self, cards):
        return [f"{card}>w" for card in cards[:1] if card[1] != "S"]

    def resolve(self, cards, move):
        if f"{move[:2]}>w" not in self.legal_moves(cards):
            raise IllegalMove("not_on_top", "Only the top card can go, and not if it is a spade.")
        return f"{move[:2]}>w"

    def apply(self, cards, move):
        return cards[1:]

    def events(self, cards, move):
        return [moved(cards[:1], 0, "w"), *(flipped(card, 0) for card in cards[1:2])]

    def is_won(self, cards):
        return not cards

    def is_stuck(self, cards):
        return bool(cards) and not self.legal_moves(cards)

    def finishing_moves(self, cards):
        return []

    def suggest(self, cards):
        return next(iter(self.legal_moves(cards)), None)

    def best_run(self, cards):
        return 0

    def view(self, cards, *, face_up):
        return {"top": cards[0] if cards else None, "left": len(cards)}


class NoSpadesSolver:
    quick_budget = deep_budget = 4
    bands = Bands(easy=0.5, medium=0.2, daily=0.1)

    def search(self, cards, budget):
        if any(card[1] == "S" for card in cards):
            return Solution(Verdict.LOST, [], 1)
        return Solution(Verdict.WINNABLE, [f"{card}>w" for card in cards], 1)

    def win_rate(self, deck, seed):
        return float(self.search(deck[:4], 4).verdict is Verdict.WINNABLE)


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
