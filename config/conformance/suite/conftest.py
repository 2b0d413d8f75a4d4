import pytest

from games.registry import GAMES


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--game", action="append", default=[], metavar="SLUG", help="a game to check")


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    slugs = metafunc.config.getoption("game")
    metafunc.parametrize("game", [GAMES[slug] for slug in slugs], ids=slugs)
