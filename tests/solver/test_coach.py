from dataclasses import replace

import pytest

from games import analysis
from games.analysis import Advice, Review, Verdict
from games.rules.russian_point import is_king_hop
from games.solver.russian_point import count_hops
from tests import vectors
from tests.rules.positions import random_game
from tests.solver.reference import (
    BOTH_GAMES,
    RUSSIAN_POINT,
    TRIPEAKS,
    positions_along,
    small_russian_point,
    start_of,
    verdict,
)

NEED_A_HOP = vectors.verdicts(RUSSIAN_POINT.slug)["need_a_king_hop"]
each_game = pytest.mark.parametrize("game", BOTH_GAMES, ids=lambda game: game.slug)


def random_moves(game, number):
    return [move for _, move in random_game(game.rules, number)]


def with_quick_budget(game, budget):
    solver = type(game.solver)()
    solver.quick_budget = budget
    return replace(game, solver=solver)


def fewest_hops(start, limit):
    """By unpruned search: all that no hop reaches, then all that one more does. None if lost or too large."""
    rules, seen, waiting, hops = RUSSIAN_POINT.rules, set(), [start], 0
    while waiting:
        after_a_hop = []
        while waiting and len(seen) < limit:
            if rules.is_won(position := waiting.pop()):
                return hops
            if position not in seen:
                seen.add(position)
                for move in rules.legal_moves(position):
                    (after_a_hop if is_king_hop(position, move) else waiting).append(rules.apply(position, move))
        waiting, hops = after_a_hop if len(seen) < limit else [], hops + 1
    return None


@pytest.mark.parametrize(
    ("game", "numbers"), [(RUSSIAN_POINT, [1, 2, 3, *NEED_A_HOP]), (TRIPEAKS, range(1, 11))], ids=["russian", "peaks"]
)
def test_following_a_fresh_hint_at_every_move_wins_without_repeating_a_position(game, numbers):
    for number in numbers:
        moves = []
        while line := analysis.advise(game, number, moves).line:
            moves.append(line[0])
            assert len(moves) < 150
        positions = positions_along(game, start_of(game, number), moves)
        assert game.rules.is_won(positions[-1])
        assert len(set(positions)) == len(positions)


def test_a_deals_line_has_a_hop_only_if_no_win_does_without():
    solutions = {number: analysis.solve_deal(RUSSIAN_POINT, number) for number in range(1000, 2001)}
    hopping = [n for n, solution in solutions.items() if count_hops(start_of(RUSSIAN_POINT, n), solution.moves)]
    assert hopping == [number for number in NEED_A_HOP if number in solutions]


def test_a_tidied_line_has_the_fewest_hops_there_are():
    solver, compared = RUSSIAN_POINT.solver, []
    for seed in range(4000):
        position = small_russian_point(seed, 14)
        line = solver.search(position, solver.deep_budget).moves
        if count_hops(position, line) and (fewest := fewest_hops(position, 5000)) is not None:
            assert count_hops(position, solver.tidy(position, line, solver.deep_budget)) == fewest
            compared.append((count_hops(position, line), fewest))
    assert any(found > fewest for found, fewest in compared)
    assert any(fewest for _, fewest in compared)


def test_a_tripeaks_line_does_not_draw_past_its_next_card():
    for number in range(1, 300):
        line = analysis.solve_deal(TRIPEAKS, number).moves
        for index, position in enumerate(positions_along(TRIPEAKS, start_of(TRIPEAKS, number), line)[:-1]):
            next_card = next(move for move in line[index:] if move != "draw")
            assert (line[index] == "draw") == (next_card not in TRIPEAKS.rules.legal_moves(position))


@each_game
def test_undo_and_review_name_the_move_that_lost(game):
    thrown_away = 0
    for number in range(1, 41):
        moves = random_moves(game, number)
        positions = positions_along(game, start_of(game, number), moves)
        verdicts = [verdict(game, position) for position in positions]
        if verdicts[0] == "winnable" and verdicts[-1] == "lost":
            thrown_away += 1
            losing_index = verdicts.index("lost") - 1
            for played in (losing_index + 1, len(moves)):
                assert analysis.advise(game, number, moves[:played]) == Advice(Verdict.LOST, [], played - losing_index)
            review = analysis.review(game, number, moves)
            assert replace(review, better_move=None) == Review(Verdict.LOST, Verdict.WINNABLE, losing_index, None)
            assert review.better_move in game.rules.legal_moves(positions[losing_index])
            assert verdict(game, game.rules.apply(positions[losing_index], review.better_move)) == "winnable"
    assert thrown_away > 10


@each_game
def test_no_move_is_blamed_for_a_deal_that_was_never_winnable(game):
    number = vectors.verdicts(game.slug)["lost"][0]
    for moves in ([], random_moves(game, number)):
        assert analysis.advise(game, number, moves) == Advice(Verdict.LOST, [], None)
        assert analysis.review(game, number, moves) == Review(Verdict.LOST, Verdict.LOST, None, None)


@each_game
def test_a_game_that_is_won_or_can_be_has_no_losing_move(game):
    line = analysis.solve_deal(game, 1).moves
    for moves in (line[:5], line):
        assert analysis.review(game, 1, moves) == Review(Verdict.WINNABLE, Verdict.WINNABLE, None, None)


@each_game
def test_a_small_budget_gives_less_advice_and_never_wrong_advice(game):
    unproved = 0
    for number in range(1, 31):
        moves = random_moves(game, number)
        advice, review = analysis.advise(game, number, moves), analysis.review(game, number, moves)
        for budget in (1, 10, 100):
            hurried = with_quick_budget(game, budget)
            quick_advice, quick_review = (ask(hurried, number, moves) for ask in (analysis.advise, analysis.review))
            assert quick_advice.verdict in (advice.verdict, Verdict.UNKNOWN)
            assert quick_advice.undo_to_winnable in (advice.undo_to_winnable, None)
            assert quick_review.deal_verdict in (review.deal_verdict, Verdict.UNKNOWN)
            assert quick_review.losing_index in (review.losing_index, None)
            unproved += quick_advice != advice
    assert unproved


def test_two_thousand_hops_take_a_handful_of_searches(monkeypatch):
    game, number = with_quick_budget(RUSSIAN_POINT, RUSSIAN_POINT.solver.quick_budget), 0
    hops = []
    while not hops:
        number += 1
        moves = random_moves(game, number)[:60]
        last = positions_along(game, start_of(game, number), moves)[-1]
        if (verdict(game, start_of(game, number)), verdict(game, last)) == ("winnable", "lost"):
            hops = [move for move in game.rules.legal_moves(last) if is_king_hop(last, move)]
    king = hops[0][:2]
    back = f"{king}>{next(index for index, pile in enumerate(last.piles) if king in pile)}"
    undos = analysis.advise(game, number, moves).undo_to_winnable
    searches, search = [], game.solver.search
    monkeypatch.setattr(game.solver, "search", lambda *arguments: searches.append(1) or search(*arguments))
    assert analysis.advise(game, number, moves + [hops[0], back] * 1000).undo_to_winnable == undos + 2000
    assert len(searches) <= 13
