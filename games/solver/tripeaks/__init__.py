from games.solver.protocol import Bands
from games.solver.tripeaks.native import TriPeaksEngine


class TriPeaksSolver(TriPeaksEngine):
    quick_budget = 50_000  # more than all the sweeps together can take
    deep_budget = quick_budget
    bands = Bands(easy=0.6, medium=0.2, daily=0.05)
