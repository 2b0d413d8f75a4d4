"""The only caller of the solvers. It replays every win through the rules before it returns it."""

from games.analysis.coach import Advice, Review, advise, review
from games.analysis.rating import Difficulty, Rating, rate_deal
from games.analysis.solving import FalseWin, solve, solve_deal
from games.solver.protocol import Solution, Verdict

__all__ = [
    "Advice",
    "Difficulty",
    "FalseWin",
    "Rating",
    "Review",
    "Solution",
    "Verdict",
    "advise",
    "rate_deal",
    "review",
    "solve",
    "solve_deal",
]
