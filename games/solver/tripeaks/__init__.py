from games.solver.protocol import Bands
from games.solver.tripeaks.native import TriPeaksEngine


class TriPeaksSolver(TriPeaksEngine):
    quick_budget = 500_000
    deep_budget = 8_000_000
    bands = Bands(easy=0.3, medium=0.03, daily=0.01)
