from pathlib import Path

from games.registry import Game
from solitaire_golf.rules import Golf

GOLF = Game(Golf(), js_rules=Path(__file__).with_name("golf.js"))
