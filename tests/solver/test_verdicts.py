import json
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from games import analysis
from games.analysis import FalseWin, Solution, Verdict
from games.rules.russian_point import Position
from games.rules.shuffle import FIRST_TWISTER_DEAL, MAX_DEAL_NUMBER, deck_for
from games.solver.engine import compiled_deck_for
from tests import vectors
from tests.rules.positions import peaks, spade_ending
from tests.solver.reference import BOTH_GAMES, RUSSIAN_POINT, TRIPEAKS, start_of

each_game = pytest.mark.parametrize("game", BOTH_GAMES, ids=lambda game: game.slug)


def rows(game, first, last):
    return [json.loads(line) for line in game.solver.json_lines(first, last, game.solver.deep_budget).splitlines()]


@each_game
def test_ten_thousand_deals_are_settled_as_the_reference_solver_has_them(game):
    lost = set(vectors.verdicts(game.slug)["lost"])
    expected = {number: "lost" if number in lost else "winnable" for number in range(1, 10_001)}
    assert {row["number"]: row["verdict"] for row in rows(game, 1, 10_000)} == expected


@pytest.mark.parametrize("trap", ["need_a_card_held_back", "need_a_king_hop"])
def test_deals_that_defeat_a_shortcut_are_won(trap):
    numbers = vectors.verdicts(RUSSIAN_POINT.slug)[trap]
    assert {analysis.solve_deal(RUSSIAN_POINT, number).verdict for number in numbers} == {Verdict.WINNABLE}


@pytest.mark.parametrize("number", [33098, 46032, 60275, 63037, 90919])
def test_deals_that_plain_search_leaves_open_are_settled_within_a_request(number):
    assert analysis.solve_deal(RUSSIAN_POINT, number).verdict != Verdict.UNKNOWN


@pytest.mark.parametrize(
    ("game", "nodes"), [(RUSSIAN_POINT, 423_811), (TRIPEAKS, 3_832_195)], ids=["russian-point", "tripeaks"]
)
def test_the_node_count_is_pinned(game, nodes):
    """Any change to pruning or move order shows here. Update the number when the change is meant."""
    assert sum(row["nodes"] for row in rows(game, 1, 10_000)) == nodes


@each_game
@pytest.mark.parametrize("first", [1, FIRST_TWISTER_DEAL - 100, MAX_DEAL_NUMBER - 199])
def test_the_compiled_range_prints_what_a_replayed_search_finds(game, first):
    for row in rows(game, first, first + 199):
        solution = analysis.solve(game, start_of(game, row["number"]), game.solver.deep_budget)
        assert Solution(row["verdict"], row["moves"], row["nodes"]) == solution


def test_the_compiled_shuffle_deals_the_same_cards():
    chooser = random.Random(1)
    numbers = [1, FIRST_TWISTER_DEAL - 1, FIRST_TWISTER_DEAL, 2**31, 2**32 - 1, 2**32, 2**32 + 1, MAX_DEAL_NUMBER]
    numbers += [chooser.randrange(1, 2**bits) for bits in range(1, 54) for _ in range(60)]
    assert [number for number in numbers if compiled_deck_for(number) != deck_for(number)] == []


@pytest.mark.parametrize("number", [-1, 0, MAX_DEAL_NUMBER + 1])
def test_the_compiled_shuffle_refuses_other_numbers(number):
    with pytest.raises(ValueError, match="A deal number runs from 1"):
        TRIPEAKS.solver.json_lines(number, number, 1)


@each_game
def test_a_budget_of_one_node_is_unknown(game):
    assert analysis.solve(game, start_of(game, 1), 1) == Solution(Verdict.UNKNOWN, [], 1)


@each_game
def test_a_search_cut_short_anywhere_is_unknown(game):
    for number in [*range(100, 160), 1006, 1190, 1999]:
        position = start_of(game, number)
        whole = game.solver.search(position, game.solver.deep_budget)
        assert game.solver.search(position, whole.nodes) == whole
        for budget in {*range(0, whole.nodes, 1 + whole.nodes // 50), whole.nodes - 1}:
            assert game.solver.search(position, budget) == Solution(Verdict.UNKNOWN, [], budget)


@each_game
def test_threads_get_the_same_answers(game):
    def search(first):
        return [{**row, "ms": 0} for row in rows(game, first, first + 199)]

    firsts = range(1, 2000, 200)
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(search, firsts)) == list(map(search, firsts))


@pytest.mark.parametrize(("line", "fault"), [(["draw"], "ends before the game is won"), (["KS>f"], "KS>f, is illegal")])
def test_a_false_win_never_leaves_analysis(line, fault):
    class Boaster:
        quick_budget = 1

        def search(self, position, budget):
            return Solution(Verdict.WINNABLE, line, 1)

    game = replace(RUSSIAN_POINT, solver=Boaster())
    with pytest.raises(FalseWin, match=fault):
        analysis.solve(game, start_of(game, 1), 1)
    with pytest.raises(FalseWin, match=fault):
        analysis.solve_deal(game, 1)


@pytest.mark.parametrize(
    ("position", "verdict", "first_move"),
    [
        (spade_ending(8, "[9] T Q", "K J"), "winnable", "JS>0"),
        (spade_ending(8, "9", "K J T Q"), "lost", None),
        (spade_ending(9, "", "K J T Q"), "lost", None),
        (spade_ending(9, "[T] K Q J"), "winnable", "KS>1"),
        (spade_ending(13), "winnable", None),
    ],
)
def test_known_endings(position, verdict, first_move):
    solution = analysis.solve(RUSSIAN_POINT, position, 100)
    assert (solution.verdict, next(iter(solution.moves), None)) == (verdict, first_move)


def test_a_king_that_goes_home_frees_its_floor_for_another():
    buried = ("QS", "TS", "8S", "6S", "4S", "2S", "AS", "KS", "QH", "KH")
    piles = (buried, ("3S",), ("5S",), ("7S",), ("9S",), ("JS",), ())
    position = Position(piles, face_down=(9, 0, 0, 0, 0, 0, 0), foundations=(13, 13, 11, 0), stock=())
    assert analysis.solve(RUSSIAN_POINT, position, 100).moves[:4] == ["KH>6", "QH>f", "KH>f", "KS>6"]


def test_an_ace_goes_on_a_king():
    assert analysis.solve(TRIPEAKS, peaks("KH", {0: "AS"}), 100).moves == ["AS>w"]
    assert analysis.solve(TRIPEAKS, peaks("QH", {0: "AS"}, "5D"), 100).verdict == Verdict.LOST


@pytest.mark.parametrize(
    ("game", "position"),
    [
        (RUSSIAN_POINT, spade_ending(9, "K Q J J")),
        (RUSSIAN_POINT, spade_ending(9, "K Q")),
        (TRIPEAKS, peaks("KH", {0: "AS", 1: "AS"})),
        (TRIPEAKS, start_of(TRIPEAKS, 1)._replace(stock=deck_for(1)[:24])),
    ],
)
def test_an_impossible_position_does_not_reach_compiled_code(game, position):
    with pytest.raises(ValueError, match="A position h"):
        game.solver.search(position, 100)
