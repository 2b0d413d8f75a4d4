"""Golf: clear seven face-up piles onto one waste."""

import re
from typing import NamedTuple

from games.rules.cards import CARD_PATTERN, RANK_OF, Card, Deck
from games.rules.events import STOCK, Event, moved
from games.rules.piles import WASTE, SlotBoard, deal_rows, pile_slots, replaced
from games.rules.protocol import DRAW, IllegalMove, Slot, slot

PILES, ROWS = 7, 5


class Position(NamedTuple):
    piles: tuple[Deck, ...]
    waste: Deck
    stock: Deck  # the next card first


class Golf:
    slug = "golf"
    name = "Golf"
    how_to_play: tuple[str, ...] = (
        "Clear all seven piles.",
        "Play the top card of a pile if it is one rank above or below the card on the waste. Suits do not matter, "
        "and King and Ace are not neighbours.",
        "Draw whenever you like to put a new card on the waste. The stock holds 16 cards, with no second pass.",
        "Each card that you clear scores 1. A win adds 1 for each card left in the stock.",
    )
    options: tuple[str, ...] = ()
    always_winnable = True
    hint_sees_hidden_cards = False
    counts_runs = False
    notation = re.compile(f"{DRAW}|{CARD_PATTERN}(>{WASTE})?")
    notation_help = "draw, a card (7H) or a card to the waste (7H>w)"
    slots: tuple[Slot, ...] = (
        slot(STOCK, "stock", 0, 0),
        slot(WASTE, "waste", 1, 0),
        *(slot(pile, "pile", pile, 1.2) for pile in range(PILES)),
    )
    board_type: type = SlotBoard

    def deal(self, deck: Deck) -> Position:
        piles, rest = deal_rows([range(PILES)] * ROWS, PILES, deck)
        return Position(piles, rest[:1], rest[1:])

    def legal_moves(self, position: Position) -> list[str]:
        plays = [f"{card}>{WASTE}" for card in _tops(position) if _follows(card, position.waste[-1])]
        return sorted(plays) + [DRAW] * (bool(position.stock) and not self.is_won(position))

    def resolve(self, position: Position, move: str) -> str:
        if move == DRAW:
            if not position.stock:
                raise IllegalMove("stock_empty", "The stock is out, and there is no second pass.")
            return move
        card = move[:2]
        if card not in _tops(position):
            raise IllegalMove("card_not_available", f"{card} is not the top card of a pile.")
        if not _follows(card, position.waste[-1]):
            raise IllegalMove("not_adjacent", f"{card} is not one rank above or below {position.waste[-1]}.")
        return f"{card}>{WASTE}"

    def apply(self, position: Position, move: str) -> Position:
        piles, waste, stock = position
        if move == DRAW:
            return Position(piles, (*waste, stock[0]), stock[1:])
        index = _tops(position)[move[:2]]
        return Position(replaced(piles, index, piles[index][:-1]), (*waste, move[:2]), stock)

    def events(self, position: Position, move: str) -> list[Event]:
        if move == DRAW:
            return [moved(position.stock[:1], STOCK, WASTE)]
        return [moved([move[:2]], _tops(position)[move[:2]], WASTE)]

    def is_won(self, position: Position) -> bool:
        return not any(position.piles)

    def is_stuck(self, position: Position) -> bool:
        return not self.is_won(position) and not self.legal_moves(position)

    def finishing_moves(self, position: Position) -> list[str]:
        return []

    def suggest(self, position: Position) -> str | None:
        """A card of the tallest pile that has one to play, or else a draw."""
        heights = {f"{pile[-1]}>{WASTE}": len(pile) for pile in position.piles if pile}
        return max(self.legal_moves(position), key=lambda move: heights.get(move, 0), default=None)

    def best_run(self, position: Position) -> int:
        return 0

    def score(self, position: Position) -> int:
        cleared = PILES * ROWS - sum(map(len, position.piles))
        return cleared + (len(position.stock) if self.is_won(position) else 0)

    def layout(self, position: Position) -> tuple[object, ...]:
        """Only the rank on top of the waste bears on what can happen next, so a search meets far fewer positions."""
        return position.piles, RANK_OF[position.waste[-1]], position.stock

    def view(self, position: Position, *, face_up: bool) -> SlotBoard:
        slots = pile_slots(position.piles, face_down=[0] * PILES)
        slots[WASTE], slots[STOCK] = [*position.waste], [None] * len(position.stock)
        return {"slots": slots, "score": self.score(position)}


def _tops(position: Position) -> dict[Card, int]:
    """Each pile's top card, and the pile's index."""
    return {pile[-1]: index for index, pile in enumerate(position.piles) if pile}


def _follows(card: Card, other: Card) -> bool:
    return abs(RANK_OF[card] - RANK_OF[other]) == 1
