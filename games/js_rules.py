"""Where each game's JavaScript rules are, among the client's files."""

from pathlib import Path

from games.registry import GAMES, Game

PUBLIC_ROOT = "/static/client/"  # served even with the reference client off

_OURS = {
    **dict.fromkeys(("russian-point", "tripeaks"), "js/rules.js"),
    **dict.fromkeys(("klondike", "klondike-3"), "js/rules/klondike.js"),
    "freecell": "js/rules/freecell.js",
    "pyramid": "js/rules/pyramid.js",
    **dict.fromkeys(("spider-1", "spider-2", "spider-4"), "js/rules/spider.js"),
}


def module_of(game: Game) -> str | None:
    """A package's module lies beside ours, so it imports as they do. It is named for the first game that uses it."""
    if game.js_rules is None:
        return _OURS.get(game.slug)
    first = next((slug for slug, other in GAMES.items() if _file_of(other) == _file_of(game)), game.slug)
    return f"js/rules/package-{first}.js"


def packages_modules() -> dict[str, tuple[str, Path]]:
    """By slug: the module's name among the client's files, and where it really is."""
    return {
        slug: (name, file) for slug, game in GAMES.items() if (file := _file_of(game)) and (name := module_of(game))
    }


def _file_of(game: Game) -> Path | None:
    return None if game.js_rules is None else Path(game.js_rules).absolute()
