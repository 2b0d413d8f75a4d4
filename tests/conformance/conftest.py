"""The shipped suite runs here for each registered game, for Golf, and for two toys at the edges of the contract."""

import pytest

from games.registry import GAMES, Game
from tests.golf import GOLF
from tests.no_spades import NoSpades, NoSpadesSolver
from tests.twins import TWINS

_GAMES = [*GAMES.values(), GOLF, TWINS, Game(NoSpades(), NoSpadesSolver())]


@pytest.fixture(params=_GAMES, ids=lambda game: game.slug)
def game(request, install):
    return install(request.param)
