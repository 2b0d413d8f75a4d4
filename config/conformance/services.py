"""Gives each pytest run its own PostgreSQL and Redis, started by the same code as `up`.

Importing it clears the environment of the user's settings, which must happen before Django reads them.
"""

import atexit
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pytest
import redis

from config.stack.folders import claim
from config.stack.home import Home
from config.stack.postgres import running_postgres
from config.stack.redis_server import running_redis

USER_SETTINGS = re.compile(
    r"(SOLITAIRE|CELERY|CORS|PROMETHEUS)_\w+|PG\w+|(WEB|WORKER)_CONCURRENCY"
    r"|ALLOWED_HOSTS|DATABASE_URL|DEFAULT_FROM_EMAIL|EMAIL_URL|HOST|LOG_LEVEL|PORT|REDIS_URL|SECRET_KEY"
)
CHOICE_OF_PROGRAMS = ("SOLITAIRE_CACHE", "SOLITAIRE_SERVERS")


def isolate_environment() -> Home:
    home = Home(Path(tempfile.mkdtemp(prefix="solitaire-test-")).resolve())
    atexit.register(shutil.rmtree, home.path, ignore_errors=True)
    for name in list(os.environ):
        if USER_SETTINGS.fullmatch(name) and name not in CHOICE_OF_PROGRAMS:
            del os.environ[name]
    os.environ["SOLITAIRE_HOME"] = str(home.path)
    return home


HOME = isolate_environment()


@pytest.fixture(scope="session")
def services() -> Iterator[Home]:
    """Started on first use, so tests of the rules and the solver do not wait for it."""
    with claim(HOME), running_postgres(HOME, durable=False), running_redis(HOME):
        yield HOME


@pytest.fixture
def redis_client(services: Home) -> Iterator[redis.Redis]:
    """The Redis of the settings, emptied."""
    with redis.Redis.from_url(services.redis_url) as client:
        client.flushall()
        yield client
