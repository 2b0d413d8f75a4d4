import datetime as dt
import json
import shutil
import subprocess
from importlib.resources import files
from types import SimpleNamespace

import pytest
import requests

from tests.e2e.harness import Stack
from tests.e2e.remote import RemotePlayer, query
from tests.players import KLONDIKE, TRIPEAKS, ok

GENERATOR_JAR = files("openapi_generator_cli") / "openapi-generator.jar"
JAVA = ("java", "-XX:TieredStopAtLevel=1")  # these runs are too short to repay the optimising compiler
# The options that docs/generated-clients.md gives.
GENERATORS = {
    "typescript-fetch": {},
    "java": {"library": "native", "openApiNullable": False},
    "kotlin": {"serializationLibrary": "jackson"},
    "csharp": {},
    "swift6": {},
    "dart": {},
}
DAILY_NUMBER = 2**52 + 1
CLIENT_DATA = {"theme": "dark", "sounds": [1, {"loud": None}]}
STORED = [CLIENT_DATA, [1, "two"], "text", 3, 0.5, False, None]


def run(*command, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, timeout=900, **options)
    assert done.returncode == 0, (done.stdout + done.stderr)[-6000:]
    return done.stdout


@pytest.fixture(scope="session")
def stack():
    with Stack(SOLITAIRE_DAILIES_AHEAD="0") as running:
        yield running


@pytest.fixture(scope="session")
def schema(stack, tmp_path_factory):
    path = tmp_path_factory.mktemp("schema") / "generators.json"
    path.write_bytes(requests.get(f"{stack.url}/api/schema/generators", timeout=60).content)
    return path


@pytest.fixture(scope="session")
def generated(schema, tmp_path_factory):
    """A folder with a client for each of GENERATORS. One run makes them all, as Java is slow to start."""
    assert shutil.which("javac"), "These tests need a JDK on PATH."
    folder = tmp_path_factory.mktemp("generated")
    no_extras = dict.fromkeys(("apiTests", "modelTests", "apiDocs", "modelDocs"), "false")
    for name, options in GENERATORS.items():
        config = {"generatorName": name, "inputSpec": str(schema), "outputDir": str(folder / name)}
        config |= {"additionalProperties": options, "globalProperties": no_extras}
        (folder / f"{name}.json").write_text(json.dumps(config))
    run(*JAVA, "-jar", GENERATOR_JAR, "batch", "--fail-fast", "--threads=1", *folder.glob("*.json"))
    return folder


@pytest.fixture(scope="session")
def closed_daily(stack):
    date = dt.datetime.now(dt.UTC).date() - dt.timedelta(days=5)
    insert = "INSERT INTO games_dailydeal (game, date, number, line, difficulty, created_at)"
    query(stack, f"{insert} VALUES (%s, %s, %s, 'draw', 'easy', now())", TRIPEAKS, date, DAILY_NUMBER)
    return date.isoformat()


@pytest.fixture
def scene(stack, closed_daily, tmp_path):
    """A new player who has begun a closed daily and a Klondike game, and a session as a later release might send it."""
    player = RemotePlayer.signed_up(stack)
    ok(player.patch("/me/settings", winnable=True, client_data=CLIENT_DATA))
    for key, value in enumerate(STORED):
        ok(player.request("put", f"/me/storage/{key}", {"value": value, "version": 0}))
    session = player.start(TRIPEAKS, deal="daily", date=closed_daily)
    board = player.start(KLONDIKE, number=1)["board"] | {"score": None, "webs": 3}
    novelties = {"game": "spider", "deal": "gift", "board": board, "events": [{"type": "spin"}], "extra": 1}
    later = tmp_path / "later.json"
    later.write_text(json.dumps(session | novelties))
    return SimpleNamespace(player=player, later=later, arguments=(stack.url, player.token, closed_daily, later))
