from games.rules.russian_point import Position
from games.solver.engine import Engine
from games.solver.protocol import Solution

class RussianPointEngine(Engine):
    def search(self, position: Position, budget: int, max_hops: int | None = None) -> Solution: ...
