"""The suite's client of the API, and the slugs of our games."""

from config.conformance.players import PASSWORD, Player, ok, problem, stored, winning_line  # noqa: F401

RUSSIAN_POINT, TRIPEAKS = BOTH_GAMES = ("russian-point", "tripeaks")
KLONDIKE, KLONDIKE_3 = "klondike", "klondike-3"
FREECELL, PYRAMID = "freecell", "pyramid"
SPIDER_1, SPIDER_2, SPIDER_4 = SPIDERS = ("spider-1", "spider-2", "spider-4")
