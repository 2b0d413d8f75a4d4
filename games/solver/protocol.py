"""What the rest of the service needs from a game's solver."""

from enum import StrEnum
from typing import NamedTuple, Protocol, TypeVar, runtime_checkable

from games.rules.cards import Deck

P = TypeVar("P", contravariant=True)


class Verdict(StrEnum):
    WINNABLE = "winnable"
    LOST = "lost"
    UNKNOWN = "unknown"


class Solution(NamedTuple):
    """`moves` is a winning line in long form, and empty unless the verdict is winnable."""

    verdict: Verdict
    moves: list[str]
    nodes: int


class Bands(NamedTuple):
    """The simulated player's lowest win rate for an easy deal, a medium one and one that is fit for a daily."""

    easy: float
    medium: float
    daily: float


class Solver(Protocol[P]):
    """Every method is deterministic, and safe to call from several threads."""

    quick_budget: int  # nodes for a search inside a request: about 100 ms and at most 64 MB
    deep_budget: int  # nodes for a search in the worker: at most 512 MB
    bands: Bands

    def search(self, position: P, budget: int) -> Solution:
        """Search with every card known. A spent budget is unknown, never lost."""

    def win_rate(self, deck: Deck, seed: int) -> float:
        """The share of games won on this deck by a simulated player who sees only face-up cards."""


@runtime_checkable
class LineTidier(Protocol[P]):
    """Optional, for a game with moves that can be taken back by other moves."""

    def tidy(self, position: P, line: list[str], budget: int) -> list[str]:
        """A winning line without the needless ones among those moves."""


@runtime_checkable
class BatchSolver(Protocol):
    """Optional: shuffles, searches and prints a range of deals without returning to Python."""

    def json_lines(self, first: int, last: int, budget: int) -> str:
        """A line a deal, as `manage.py solve --json` prints it. The wins are not replayed."""
