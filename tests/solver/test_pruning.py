"""No pruning rule may call a winnable position lost. A win is its own proof, so every one is replayed."""

import random
from collections import Counter
from functools import partial

import pytest

from games import analysis
from games.rules.cards import SUITS
from tests.solver.reference import (
    BOTH_GAMES,
    RUSSIAN_POINT,
    TRIPEAKS,
    small_russian_point,
    start_of,
    unpruned_verdict,
    verdict,
)


def careful_game(game, position, seed):
    """Random play that keeps the win while it can. Each position comes with the verdict after each of its moves."""
    chooser = random.Random(seed)
    for _ in range(45):
        following = [game.rules.apply(position, move) for move in game.rules.legal_moves(position)]
        if not following:
            return
        verdicts = {child: verdict(game, child) for child in following}
        yield position, verdicts
        position = chooser.choice([child for child in following if verdicts[child] == "winnable"] or following)


def near_misses(game, start, seed):
    """Positions called lost that are one move from a winnable one, which is where unsound pruning would show."""
    for _, verdicts in careful_game(game, start, seed):
        if "winnable" not in verdicts.values():
            return
        yield from (child for child, found in verdicts.items() if found == "lost")


@pytest.mark.parametrize(
    ("game", "start", "games"),
    [
        (RUSSIAN_POINT, partial(start_of, RUSSIAN_POINT), 60),
        (RUSSIAN_POINT, partial(small_russian_point, cards=18), 400),
        (TRIPEAKS, partial(start_of, TRIPEAKS), 25),
    ],
    ids=["russian-point", "kings-and-empty-piles", "tripeaks"],
)
def test_unpruned_search_wins_no_mid_game_position_that_is_called_lost(game, start, games):
    unpruned = Counter()
    for seed in range(1, games + 1):
        assert analysis.solve(game, start(seed), game.solver.deep_budget).verdict != "unknown"
        for position in near_misses(game, start(seed), seed):
            unpruned[unpruned_verdict(game.rules, position, limit=300)] += 1
            assert not unpruned["winnable"], position
    assert unpruned["lost"] > 20


@pytest.mark.parametrize("game", BOTH_GAMES, ids=lambda game: game.slug)
def test_a_position_is_winnable_exactly_when_some_move_leaves_it_so(game):
    """This reaches the early positions, which are far too large for unpruned search."""
    for number in range(1, 201):
        for position, verdicts in careful_game(game, start_of(game, number), number):
            assert verdict(game, position) == ("winnable" if "winnable" in verdicts.values() else "lost"), position


def test_renaming_the_suits_keeps_the_verdict():
    """It changes the order of the search and the reasons that it learns."""
    renaming = str.maketrans(SUITS, SUITS[::-1])

    def renamed(cards):
        return tuple(card.translate(renaming) for card in cards)

    for seed in range(6000):
        position = small_russian_point(seed, 20 + seed % 25)
        other = position._replace(
            piles=tuple(map(renamed, position.piles)),
            stock=renamed(position.stock),
            foundations=position.foundations[::-1],
        )
        assert verdict(RUSSIAN_POINT, position) == verdict(RUSSIAN_POINT, other) != "unknown", position
