"""A search and a simulated player for any game, made from its rules alone."""

from random import Random
from typing import Any, Generic, TypeAlias, TypeVar

from games.rules.cards import Deck
from games.rules.protocol import DRAW, Rules, layout_of
from games.solver.protocol import Bands, Solution, Verdict

P = TypeVar("P")
Trail: TypeAlias = "tuple[Trail, str] | None"

BANDS = Bands(easy=0.1, medium=0.01, daily=0)


class GeneralSolver(Generic[P]):
    wavers = True

    def __init__(
        self, rules: Rules[P], *, quick_budget: int = 10_000, deep_budget: int = 200_000, bands: Bands = BANDS
    ) -> None:
        self.rules, self.quick_budget, self.deep_budget, self.bands = rules, quick_budget, deep_budget, bands

    def search(self, position: P, budget: int) -> Solution:
        rules, nodes, verdict = self.rules, 0, Verdict.LOST
        if rules.is_won(position):
            return Solution(Verdict.WINNABLE, [], 0)
        met = {layout_of(rules, position)}
        waiting: list[tuple[Any, list[str]]] = [(position, [])]
        while waiting:
            position, line = waiting.pop()
            for move in rules.legal_moves(position)[::-1]:
                if nodes >= budget or len(line) >= 1000:
                    return Solution(Verdict.UNKNOWN, [], nodes)
                nodes += 1
                later = rules.apply(position, move)
                if rules.is_won(later):
                    return Solution(Verdict.WINNABLE, [*line, move], nodes)
                if (layout := layout_of(rules, later)) not in met:
                    met.add(layout)
                    waiting.append((later, [*line, move]))
        return Solution(verdict, [], nodes)

    def win_rate(self, deck: Deck, seed: int) -> float:
        chooser, rules, won = Random(seed), self.rules, 0
        for _ in range(50):
            position = rules.deal(deck)
            for _ in range(200):
                if not (legal := rules.legal_moves(position)):
                    break
                move = chooser.random() > 0.2 and rules.suggest(position)
                position = rules.apply(position, move or chooser.choice([m for m in legal if m != DRAW] or legal))
            won += rules.is_won(position)
        return won / 50
