"""The games that are installed: ours, and those of packages. `games.offer` says which of them players see."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from games import packages
from games.rules.freecell import FreeCell
from games.rules.klondike import Klondike
from games.rules.protocol import Rules
from games.rules.pyramid import Pyramid
from games.rules.russian_point import RussianPoint
from games.rules.spider import Spider
from games.rules.tripeaks import TriPeaks
from games.solver.freecell import FreeCellSolver
from games.solver.general import GeneralSolver
from games.solver.klondike import KlondikeSolver
from games.solver.protocol import Solver
from games.solver.pyramid import PyramidSolver
from games.solver.russian_point import RussianPointSolver
from games.solver.spider import SpiderSolver
from games.solver.tripeaks import TriPeaksSolver

_GENERAL_POOL_SIZE = 500  # the general search is far slower than a compiled one


@dataclass(frozen=True)
class Game:
    """With no solver, a game gets the general search."""

    rules: Rules[Any]
    solver: Solver[Any] = None  # type: ignore[assignment]
    listed_unasked: bool = field(default=True, kw_only=True)  # false if apps in the field cannot draw it
    pool_size: int | None = field(default=None, kw_only=True)  # if its deals cost too much for the usual size
    js_rules: Path | None = field(default=None, kw_only=True)  # a package's ES module, which calls `addGame`

    def __post_init__(self) -> None:
        if self.solver is None:
            object.__setattr__(self, "solver", GeneralSolver(self.rules))
        if isinstance(self.solver, GeneralSolver) and self.pool_size is None:
            object.__setattr__(self, "pool_size", _GENERAL_POOL_SIZE)

    @property
    def slug(self) -> str:
        return self.rules.slug


_OURS: dict[str, Game] = {
    game.slug: game
    for game in (
        Game(RussianPoint(), RussianPointSolver()),
        Game(TriPeaks(), TriPeaksSolver()),
        Game(Klondike(1), KlondikeSolver(1), listed_unasked=False),
        Game(Klondike(3), KlondikeSolver(3), listed_unasked=False),
        Game(FreeCell(), FreeCellSolver(), listed_unasked=False, pool_size=2000),
        Game(Pyramid(), PyramidSolver(), listed_unasked=False),
        Game(Spider(1), SpiderSolver(1), listed_unasked=False, pool_size=2000),
        Game(Spider(2), SpiderSolver(2), listed_unasked=False, pool_size=2000),
        Game(Spider(4), SpiderSolver(4), listed_unasked=False, pool_size=2000),
    )
}

GAMES: dict[str, Game]  # set when it is first asked for

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        """Packages import `Game` from here, so loading them at import would fail for one that is imported first."""
        if name in ("GAMES", "__all__") and "GAMES" not in globals():  # `import *` asks for the second
            _load()
        if name in globals():
            return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def _load() -> None:
    global GAMES
    GAMES = dict(_OURS)  # before any package loads, as one may build on a game of ours
    try:
        _add_packages_games()
    except packages.PackageError:
        del GAMES  # or the next import would go on without that package
        raise


def _add_packages_games() -> None:
    owners: dict[str, str] = {}
    for entry in packages.entries(packages.GAMES_GROUP):
        with packages.blaming(entry):
            found = entry.load()
            for game in map(_checked, found if isinstance(found, list | tuple) else [found]):
                if game.slug in owners or GAMES.get(game.slug, game) is not game:
                    raise packages.Unfit(f"{owners.get(game.slug, 'solitaire-server')} has the slug {game.slug!r} too.")
                owners[game.slug] = packages.package_of(entry)
                GAMES[game.slug] = replace(game, listed_unasked=False)


def _checked(game: object) -> Game:
    if not isinstance(game, Game):
        raise packages.Unfit(f"It must name a games.registry.Game or a list of them, not {game!r}.")
    for part, protocol in ((game.rules, Rules), (game.solver, Solver)):
        if isinstance(part, type):
            raise packages.Unfit(f"A Game takes an instance, {part.__name__}(), and not the class.")
        members = [name for name in (*protocol.__annotations__, *vars(protocol)) if not name.startswith("_")]
        if missing := [name for name in members if not hasattr(part, name)]:
            raise packages.Unfit(f"{type(part).__name__} lacks these of {protocol.__name__}: {', '.join(missing)}.")
    if not re.fullmatch(r"[a-z0-9_-]{1,40}", game.slug) or game.slug == "all":
        raise packages.Unfit(f"The slug {game.slug!r} must be 1 to 40 of a-z, 0-9, - and _, and not 'all'.")
    if game.js_rules is not None and not Path(game.js_rules).is_file():
        raise packages.Unfit(f"There is no file {game.js_rules}. Is it in the package's wheel?")
    return game
