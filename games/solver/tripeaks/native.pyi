from games.rules.tripeaks import Position
from games.solver.engine import Engine
from games.solver.protocol import Solution

class TriPeaksEngine(Engine):
    def search(self, position: Position, budget: int) -> Solution: ...
