"""Searches whose wins the rules have confirmed."""

from typing import Any

from games.registry import Game
from games.rules.protocol import IllegalMove
from games.rules.shuffle import deck_for
from games.solver.protocol import LineTidier, Solution, Verdict


class FalseWin(Exception):
    """A solver's line does not win under the rules, which is a fault in that solver."""


def solve(game: Game, position: Any, budget: int) -> Solution:
    solution = game.solver.search(position, budget)
    if solution.verdict is Verdict.WINNABLE:
        _replay(game, position, solution.moves)
    return solution


def solve_tidily(game: Game, position: Any, budget: int) -> Solution:
    """Like `solve`, with a line that is fit to show to a player."""
    solution = game.solver.search(position, budget)
    if solution.verdict is Verdict.WINNABLE:
        if isinstance(game.solver, LineTidier):
            solution = solution._replace(moves=game.solver.tidy(position, solution.moves, budget - solution.nodes))
        _replay(game, position, solution.moves)
    return solution


def solve_deal(game: Game, number: int, *, deep: bool = False) -> Solution:
    """The quick search fits in a request; the deep one is for the worker."""
    budget = game.solver.deep_budget if deep else game.solver.quick_budget
    return solve_tidily(game, game.rules.deal(deck_for(number)), budget)


def _replay(game: Game, position: Any, line: list[str]) -> None:
    rules = game.rules
    for index, move in enumerate(line):
        try:
            position = rules.apply(position, rules.resolve(position, move))
        except IllegalMove as error:
            raise FalseWin(f"Move {index} of the {rules.name} solver's line, {move}, is illegal: {error}") from error
    if not rules.is_won(position):
        raise FalseWin(f"The {rules.name} solver's line ends before the game is won.")
