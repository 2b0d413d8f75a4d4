"""The games that the service offers."""

from dataclasses import dataclass
from typing import Any

from games.rules.protocol import Rules
from games.rules.russian_point import RussianPoint
from games.rules.tripeaks import TriPeaks
from games.solver.protocol import Solver
from games.solver.russian_point import RussianPointSolver
from games.solver.tripeaks import TriPeaksSolver


@dataclass(frozen=True)
class Game:
    rules: Rules[Any]
    solver: Solver[Any]

    @property
    def slug(self) -> str:
        return self.rules.slug


GAMES: dict[str, Game] = {
    game.slug: game
    for game in (
        Game(RussianPoint(), RussianPointSolver()),
        Game(TriPeaks(), TriPeaksSolver()),
    )
}
