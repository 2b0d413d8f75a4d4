"""The general search, against the compiled solvers and on games that are built to trouble it."""

import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate

import pytest

from config.stack.process import IMPORT_ROOT
from games import analysis
from games.registry import GAMES, Game
from games.rules.protocol import after, deck_of, layout_of
from games.services.importing import MAX_IMPORTED_MOVES
from games.services.play import MAX_MOVES
from games.solver.general import GeneralSolver
from tests.conformance.walks import first_win
from tests.golf import GOLF
from tests.twins import TWINS


def late_positions(game, count):
    """Seeded: some way along a win, and then a few moves at random, which may throw it away."""
    number, line = first_win(game)
    rules, chooser = game.rules, random.Random(game.slug)
    for _ in range(count):
        position = after(rules, rules.deal(deck_of(rules, number)), line[: -chooser.randint(1, min(40, len(line)))])
        for _ in range(chooser.choice((0, 0, 3, 6, 12))):
            if legal := rules.legal_moves(position):
                position = rules.apply(position, chooser.choice(legal))
        yield position


@pytest.mark.parametrize("game", [*GAMES.values(), TWINS], ids=lambda game: game.slug)
def test_its_verdicts_are_those_of_the_games_own_solver(game):
    general, verdicts = Game(game.rules), set()
    for position in late_positions(game, 30):
        found = analysis.solve(general, position, 2000)  # which replays a win
        verdicts.add(found.verdict)
        assert found.nodes <= 2000
        if found.verdict != "unknown":
            assert game.solver.search(position, game.solver.quick_budget).verdict in (found.verdict, "unknown")
        on_the_way = [layout_of(game.rules, one) for one in accumulate(found.moves, game.rules.apply, initial=position)]
        assert len(set(on_the_way)) == len(on_the_way)
    assert verdicts >= ({"winnable", "lost"} if game.slug in ("tripeaks", "pyramid") else {"winnable"})


class Ring:
    """A position is a place on a ring and the count of moves made. It says that it is stuck, and suggests nothing."""

    slots = ()

    def __init__(self, size, goal, branching=1):
        self.size, self.goal, self.moves, self.applied = size, goal, [*map(str, range(1, branching + 1))], 0

    def legal_moves(self, position):
        return self.moves

    def apply(self, position, move):
        self.applied += 1
        return (position[0] + int(move)) % self.size, position[1] + 1

    def layout(self, position):
        return position[0]

    def is_won(self, position):
        return position[0] == self.goal

    def is_stuck(self, position):
        return True

    def suggest(self, position):
        return None

    def events(self, position, move):
        return []


def test_a_loss_needs_every_move_tried_and_any_smaller_budget_is_unknown():
    solver = GeneralSolver(Ring(10, goal=None, branching=3))
    assert solver.search((0, 0), 1000) == ("lost", [], 40)
    assert [solver.search((0, 0), budget) for budget in range(40)] == [("unknown", [], spent) for spent in range(40)]


@pytest.mark.parametrize(("runs_long", "longest"), [(False, MAX_IMPORTED_MOVES), (True, MAX_MOVES)])
def test_a_win_that_is_too_long_to_play_is_unknown(runs_long, longest):
    def search(goal):
        rules = Ring(10_000, goal)
        rules.runs_long = runs_long
        return GeneralSolver(rules).search((0, 0), 100_000)[:2]

    assert search(longest) == ("winnable", ["1"] * longest)
    assert search(longest + 1) == ("unknown", [])


@pytest.mark.parametrize("branching", [2, 300, 5000])
def test_the_budget_bounds_the_work_at_any_branching(branching):
    rules = Ring(10**9, goal=None, branching=branching)
    assert GeneralSolver(rules).search((0, 0), 1000).verdict == "unknown"
    assert rules.applied <= 1000


def answers(number):
    return analysis.solve_deal(GOLF, number), analysis.rate_deal(GOLF, number).win_rate


def test_threads_and_processes_give_the_same_answers():
    numbers = [first_win(GOLF)[0], 100, 101]
    expected = [*map(answers, numbers)]
    with ThreadPoolExecutor(3) as threads:
        assert [*threads.map(answers, numbers)] == expected
    program = (
        "from games import analysis as a; from tests.golf import GOLF; "
        f"print([(a.solve_deal(GOLF, n), a.rate_deal(GOLF, n).win_rate) for n in {numbers}])"
    )
    for seed in "12":
        environment = os.environ | {"PYTHONHASHSEED": seed}
        printed = subprocess.check_output([sys.executable, "-c", program], cwd=IMPORT_ROOT, env=environment, text=True)
        assert printed.strip() == str(expected)


def test_the_simulated_player_does_not_peek():
    class Guess(Ring):
        """One move, which wins if it names a hidden number."""

        def deal(self, deck):
            return deck[0], None

        def legal_moves(self, position):
            return [] if position[1] else self.moves

        def apply(self, position, move):
            return position[0], move

        def is_won(self, position):
            return position[0] == position[1]

    solver = GeneralSolver(Guess(0, None, branching=4))
    rates = [solver.win_rate((hidden,), seed=1) for hidden in "1234"]
    assert rates == pytest.approx([0.25] * 4, abs=0.05)


def test_hints_lead_to_a_win_in_a_game_with_cycles(guest, install):
    game = install(Game(GAMES["klondike"].rules))
    number, line = first_win(game)
    session = guest.move(guest.start(game.slug, number=number), *line[:-25])
    for _ in range(100):
        if session["status"] == "playing":
            session = guest.move(session, guest.hint(session)["move"])
    assert session["status"] == "won"


def test_budgets_that_make_no_sense_are_refused():
    with pytest.raises(ValueError, match="quick_budget must be from 1 to deep_budget"):
        GeneralSolver(GOLF.rules, quick_budget=10**6)
