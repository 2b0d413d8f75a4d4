"""Fixtures for the tests of our apps and of a package's."""

import itertools
import random
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from types import SimpleNamespace
from typing import Any

import pytest
import time_machine

from config.conformance.players import Player
from config.stack.home import Home
from games.registry import GAMES, Game


@pytest.fixture(scope="session")
def django_db_modify_db_settings(services: Home) -> None:
    """pytest-django asks for this just before it creates the test database."""


@pytest.fixture(autouse=True)
def _empty_redis_for_database_tests(request: pytest.FixtureRequest) -> None:
    if request.node.get_closest_marker("django_db") or {"db", "transactional_db"} & set(request.fixturenames):
        request.getfixturevalue("redis_client")


@pytest.fixture(autouse=True)
def _test_settings(settings: Any) -> None:
    """Limits have tests of their own, and Argon2 is slow on purpose."""
    from accounts import redis

    settings.SOLITAIRE_THROTTLING = False
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    settings.WHITENOISE_AUTOREFRESH = True  # or each new test client would first list every static file
    redis._paused_until = 0


@pytest.fixture
def anyone(db: None) -> Player:
    return Player()


@pytest.fixture
def guest(db: None) -> Player:
    return Player.guest()


@pytest.fixture
def new_player(db: None) -> Callable[..., Player]:
    """Makes registered players."""
    numbers = itertools.count(1)
    return lambda name=None, **fields: Player.registered(name or f"player{next(numbers)}", **fields)


@pytest.fixture
def player(new_player: Callable[..., Player]) -> Player:
    return new_player("owner", email="owner@example.com")


@pytest.fixture
def stranger(new_player: Callable[..., Player]) -> Player:
    return new_player("stranger")


@pytest.fixture
def clock() -> Iterator[Any]:
    """A clock that stands at noon on Monday 2 March 2026, UTC, until a test moves it."""
    with time_machine.travel(datetime(2026, 3, 2, 12, tzinfo=UTC), tick=False) as traveller:
        yield traveller


@pytest.fixture(autouse=True)
def _seeded_deal_numbers(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr("games.services.deals.secrets", SimpleNamespace(randbelow=random.Random(1).randrange))


@pytest.fixture
def install(monkeypatch: pytest.MonkeyPatch) -> Callable[[Game], Game]:
    """Adds a game to the registry for one test."""

    def add(game: Game) -> Game:
        monkeypatch.setitem(GAMES, game.slug, game)
        return game

    return add
