"""A sound game with no solver, no taps and no suggestions, and copies of it with one fault each."""

import re

from games.registry import Game
from games.rules.protocol import IllegalMove
from tests.no_spades import NoSpades


class Sound(NoSpades):
    """It is won in three moves, which name no card."""

    slug = "sound"
    notation, notation_help = re.compile("discard"), "discard"

    def deal(self, deck):
        return deck[:3]

    def legal_moves(self, cards):
        return ["discard"] if super().legal_moves(cards) else []

    def resolve(self, cards, move):
        if move not in self.legal_moves(cards):
            raise IllegalMove("not_on_top", "Only the top card can go, and not if it is a spade.")
        return move

    def cards_played(self, cards, move):
        return cards[:1]

    def suggest(self, cards):
        return None


class Leaks(NoSpades):
    slug = "leaks"

    def resolve(self, cards, move):
        if move[:2] in cards[1:]:
            raise IllegalMove("covered", "That card is further down.")
        return super().resolve(cards, move)


class Peeks(NoSpades):
    slug = "peeks"

    def suggest(self, cards):
        return None if any(card[1] == "S" for card in cards) else super().suggest(cards)


class Lenient(NoSpades):
    slug = "lenient"

    def resolve(self, cards, move):
        return f"{move[:2]}>w"


class Silent(NoSpades):
    """A card turns over with no event."""

    slug = "silent"

    def events(self, cards, move):
        return super().events(cards, move)[:1]


class GivesUp(NoSpades):
    slug = "gives-up"

    def is_stuck(self, cards):
        return bool(cards)


class NeverWon(NoSpades):
    slug = "never-won"

    def is_won(self, cards):
        return False


TOYS = [Game(rules()) for rules in (Sound, Leaks, Peeks, Lenient, Silent, GivesUp, NeverWon)]
