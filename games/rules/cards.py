"""A card is its two-letter name: rank, then suit."""

from typing import Annotated, TypeAlias

Card: TypeAlias = Annotated[str, "card"]  # the label names it in the API schema
Deck: TypeAlias = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "CDHS"
ACE, KING = 1, 13
CARD_PATTERN = f"[{RANKS}][{SUITS}]"

RANK_OF: dict[Card, int] = {rank + suit: value for value, rank in enumerate(RANKS, ACE) for suit in SUITS}
