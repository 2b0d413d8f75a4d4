"""The example package's game, which has no solver of its own. The package is not installed."""

from runpy import run_path

from config.stack.process import IMPORT_ROOT
from games.registry import Game

Golf = run_path(str(IMPORT_ROOT / "docs/example/solitaire_golf/rules.py"))["Golf"]
GOLF = Game(Golf(), listed_unasked=False)
