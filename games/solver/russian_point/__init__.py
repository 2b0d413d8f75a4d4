from games.solver.protocol import Bands
from games.solver.russian_point.native import RussianPointEngine


class RussianPointSolver(RussianPointEngine):
    quick_budget = 100_000
    deep_budget = 1_000_000
    bands = Bands(easy=0.3, medium=0.03, daily=0.01)
