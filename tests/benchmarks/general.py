"""The general search on Golf, or on the rules of one of our games: what it settles, its CPU time and its memory.

python -m tests.benchmarks.general [--game SLUG] [--deals 500] [--deep-deals 20]
"""

import argparse
import tracemalloc
from collections import Counter
from time import process_time

from games import analysis
from games.registry import GAMES, Game
from tests.golf import GOLF


def timed(work, numbers):
    """Each number's answer, and the mean and the most CPU time in ms."""
    answers, times = {}, []
    for number in numbers:
        started = process_time()
        answers[number] = work(number)
        times.append(1000 * (process_time() - started))
    return answers, f"{sum(times) / len(times):.0f} ms a deal, {max(times):.0f} ms at most"


def shares(names):
    counts = Counter(names)
    return ", ".join(f"{name} {count / counts.total():.0%}" for name, count in sorted(counts.items()))


def search(game, deals, *, deep):
    found, cost = timed(lambda number: analysis.solve_deal(game, number, deep=deep), range(1, deals + 1))
    tracemalloc.start()
    analysis.solve_deal(game, max(found, key=lambda number: found[number].nodes), deep=deep)
    megabytes = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    verdicts = shares(solution.verdict for solution in found.values())
    print(f"  {'deep ' if deep else 'quick'}   {deals} deals: {verdicts}; {cost}; {megabytes:.1f} MB for the hardest")
    return {number: solution.moves for number, solution in found.items() if solution.moves}


def measure(game, deals, deep_deals):
    print(game.rules.name)
    if lines := search(game, deals, deep=False):
        ratings, cost = timed(lambda number: analysis.rate_deal(game, number), lines)
        print(f"  rating  {shares(rating.difficulty for rating in ratings.values())}; {cost}")
        print(f"  a line  {sum(map(len, lines.values())) / len(lines):.0f} moves")
    if deep_deals:
        search(game, deep_deals, deep=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES, action="append", help="by default, Golf")
    parser.add_argument("--deals", type=int, default=500)
    parser.add_argument("--deep-deals", type=int, default=20)
    options = parser.parse_args()
    for game in [Game(GAMES[slug].rules) for slug in options.game] if options.game else [GOLF]:
        measure(game, options.deals, options.deep_deals)
