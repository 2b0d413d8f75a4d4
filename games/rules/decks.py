"""Decks as people type them: 52 cards a line, in dealing order."""

import codecs
import re
import unicodedata
from collections import Counter

from games.rules.cards import RANK_OF, Card, Deck

# Suit symbols become letters. A pasted symbol may trail a variation selector, and a joined file has a BOM inside.
_PLAIN = str.maketrans("♣♧♦♢♥♡♠♤", "CCDDHHSS", "\ufe0e\ufe0f\ufeff\u200b")
_SEPARATORS = r"\s,;|.\"'\u2018\u2019\u201c\u201d\[\]()-"
_TOKEN = re.compile(rf"(10|[2-9TJQKA]) ?([CDHS])|[^{_SEPARATORS}]+", re.IGNORECASE)
_LINE_END = re.compile(r"\r\n?|\n")


class BadDeck(ValueError):
    """The message names the line and what is wrong with it."""


def read_decks(data: bytes) -> list[Deck]:
    """Blank lines and anything after a # are skipped."""
    decks = []
    for number, line in enumerate(_LINE_END.split(_decode(data)), 1):
        try:
            if cards := _read_cards(line.partition("#")[0]):
                decks.append(_whole_deck(cards))
        except BadDeck as error:
            raise BadDeck(f"Line {number}: {error}") from None
    return decks


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def _read_cards(line: str) -> list[Card]:
    cards = []
    for token in _TOKEN.finditer(unicodedata.normalize("NFKC", line).translate(_PLAIN)):
        rank, suit = token.groups()
        if rank is None:
            raise BadDeck(f"{token[0][:20]!r} is not a card. Write the rank, then the suit: AS, 10h, Q♦.")
        cards.append((rank.replace("10", "T") + suit).upper())
    return cards


def _whole_deck(cards: list[Card]) -> Deck:
    counts = Counter(cards)
    faults = [f"{card} is there {'twice' if n == 2 else f'{n} times'}" for card, n in counts.items() if n > 1]
    if missing := [card for card in RANK_OF if card not in counts]:
        faults.append(f"{' '.join(missing)} {'is' if len(missing) == 1 else 'are'} missing")
    if faults:
        size = "" if len(cards) == len(RANK_OF) else f" A line holds {len(RANK_OF)} cards, and this has {len(cards)}."
        raise BadDeck(f"{'; '.join(faults)}.{size}")
    return tuple(cards)
