"""The entry point `solitaire_server.games`, in processes of their own and with no Django."""

import json

import pytest

from tests.extensions.packages import last_words, lay_out, python

PREAMBLE = """
from dataclasses import replace
from pathlib import Path
from games.registry import Game
from solitaire_golf.rules import Golf

def named(slug):
    return Game(type("Variant", (Golf,), {"slug": slug})())
"""
REPORT = """
import json, sys
from games.registry import GAMES
print(json.dumps([{slug: game.listed_unasked for slug, game in GAMES.items()}, "django" in sys.modules]))
"""


def add(folder, name, value):
    lay_out(folder, f"studio-{name}", {f"{name}.py": f"{PREAMBLE}\nGAME = {value}"}, games=f"{name}:GAME")


@pytest.mark.parametrize("first", ["", "import one", "from games.registry import *; GAMES"])
def test_games_follow_ours_whatever_is_imported_first(tmp_path, first):
    add(tmp_path, "two", "[named('b'), named('c_2')]")
    add(tmp_path, "one", "named('a')")
    listed, has_django = json.loads(python(tmp_path, "-c", first + REPORT).stdout)
    assert list(listed)[-4:] == ["spider-4", "a", "b", "c_2"]
    assert [slug for slug, unasked in listed.items() if unasked] == ["russian-point", "tripeaks"]
    assert not has_django


def test_a_game_may_build_on_one_of_ours(tmp_path):
    add(
        tmp_path,
        "one",
        "replace(named('a'), pool_size=__import__('games.registry').registry.GAMES['freecell'].pool_size)",
    )
    assert python(tmp_path, "-c", "from games.registry import GAMES; print(GAMES['a'].pool_size)").stdout == "2000\n"


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("__import__('sys').exit()", "SystemExit"),
        ("(", "SyntaxError"),
        ("Golf()", "must name a games.registry.Game"),
        ("Game(Golf)", "an instance, Golf()"),
        ("Game(Golf(), object())", "lacks these of Solver: quick_budget, deep_budget, bands, search, win_rate"),
        ("Game(__import__('types').SimpleNamespace(slug='a'), 1)", "lacks these of Rules: name, how_to_play"),
        ("named('tripeaks')", "solitaire-server has the slug 'tripeaks' too"),
        ("named('a')", "studio-one has the slug 'a' too"),
        ("[named('b')] * 2", "studio-two has the slug 'b' too"),
        ("named('My Golf')", "The slug 'My Golf' must be"),
        ("named('all')", "The slug 'all' must be"),
        ("named('b' * 41)", "must be 1 to 40"),
        ("replace(named('b'), js_rules=Path('left-out.js'))", "There is no file left-out.js"),
    ],
)
def test_an_unfit_package_is_named(tmp_path, value, cause):
    add(tmp_path, "one", "named('a')")
    add(tmp_path, "two", value)
    twice = f"import contextlib\nwith contextlib.suppress(Exception): from games.registry import GAMES{REPORT}"
    message = last_words(python(tmp_path, "-c", twice))
    assert "The package studio-two cannot be loaded (two:GAME)" in message
    assert cause in message
