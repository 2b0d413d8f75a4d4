"""Positions for tests: written out, or reached by seeded random play."""

import random

from hypothesis import strategies

from games.rules import russian_point, tripeaks
from games.rules.shuffle import MAX_DEAL_NUMBER, deck_for

RUSSIAN_POINT, TRIPEAKS = BOTH_RULES = russian_point.RussianPoint(), tripeaks.TriPeaks()
numbers = strategies.integers(1, MAX_DEAL_NUMBER)


def random_game(rules, number):
    """Every position of one game of random moves, each with the move made from it."""
    chooser, position = random.Random(number), rules.deal(deck_for(number))
    for _ in range(120):
        if not (moves := rules.legal_moves(position)):
            return
        move = chooser.choice(moves)
        yield position, move
        position = rules.apply(position, move)


def spade_ending(home, *piles):
    """Russian Point with the stock out and three suits home. A pile is ranks from the bottom, `[9]` face down."""
    written = [pile.split() for pile in piles] + [[]] * (7 - len(piles))
    return russian_point.Position(
        piles=tuple(tuple(rank.strip("[]") + "S" for rank in pile) for pile in written),
        face_down=tuple(sum("[" in rank for rank in pile) for pile in written),
        foundations=(13, 13, 13, home),
        stock=(),
    )


def peaks(waste, cards, stock=""):
    """TriPeaks with just these cards left, by place."""
    tableau = tuple(cards.get(place, "--") for place in range(28))
    return tripeaks.Position(tableau, sum(1 << place for place in cards), waste, tuple(stock.split()))


def with_hidden_cards_shuffled(rules, position, chooser):
    """The same view, with every card that it does not show somewhere else."""
    if rules is RUSSIAN_POINT:
        hidden = [card for pile, down in zip(position.piles, position.face_down, strict=True) for card in pile[:down]]
    else:
        places = [entry["position"] for entry in rules.view(position, face_up=False)["tableau"] if not entry["free"]]
        hidden = [position.tableau[place] for place in places]
    hidden += position.stock
    other = dict(zip(hidden, chooser.sample(hidden, len(hidden)), strict=True))

    def swapped(cards):
        return tuple(other.get(card, card) for card in cards)

    if rules is RUSSIAN_POINT:
        return position._replace(piles=tuple(map(swapped, position.piles)), stock=swapped(position.stock))
    return position._replace(tableau=swapped(position.tableau), stock=swapped(position.stock))
