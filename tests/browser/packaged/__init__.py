"""The games of a package that is less tidy than the example."""

from pathlib import Path
from typing import TypedDict

from games.registry import Game
from solitaire_golf.rules import Golf


class OwnBoard(TypedDict):
    slots: int


def _golf(name, js_rules=None, **members):
    rules = type(name, (Golf,), {"slug": name.lower(), "name": name, **members})()
    return Game(rules, js_rules=js_rules and Path(__file__).with_name(js_rules))


GAMES = [
    _golf("Plain"),
    _golf("Throws", "throws.js"),
    _golf("Misnamed", "misnamed.js"),
    _golf("Own", board_type=OwnBoard, view=lambda *_, **__: {"slots": 9}),
]
