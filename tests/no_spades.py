"""A toy game with a board of its own, which uses no optional member of the contract."""

import re
from typing import TypedDict

from games.rules.cards import CARD_PATTERN, Card
from games.rules.events import flipped, moved
from games.rules.protocol import IllegalMove, slot
from games.solver.protocol import Bands, Solution, Verdict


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
