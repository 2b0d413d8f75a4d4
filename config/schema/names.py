"""Names of the components that games bring. A package cannot know which are taken, so they are settled last."""

import itertools
import re
import unicodedata
from typing import Any

_MARK = "__wanted"
_KEPT_FOR_GENERATORS = {"Board"}  # config.schema.flatten makes it


def as_identifier(*texts: str) -> str:
    """The first of these that has Latin letters to start a class's name with, in any generator's language."""
    for text in texts:
        plain = "".join(re.findall(r"[A-Za-z0-9]+", unicodedata.normalize("NFKD", text)))
        if plain[:1].isalpha():
            return plain
    return "Game"


def provisional(wanted: str, precedence: int) -> str:
    """Of two that want one name, the lower `precedence` gets it."""
    return f"{wanted}{_MARK}{precedence}"


def settle_names(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """A post-processing hook for drf-spectacular. A name that is taken gets a number: `SlotSession2`."""
    schemas = result["components"]["schemas"]
    # Case tells no two names apart: generators make a file of each.
    taken = {name.lower() for name in (*schemas, *_KEPT_FOR_GENERATORS)}
    settled = {}
    for name in sorted((name for name in schemas if _MARK in name), key=lambda name: int(name.partition(_MARK)[2])):
        wanted = name.partition(_MARK)[0]
        choices = itertools.chain([wanted], (f"{wanted}{number}" for number in itertools.count(2)))
        settled[name] = next(choice for choice in choices if choice.lower() not in taken)
        taken.add(settled[name].lower())
    renamed = dict(sorted((settled.get(name, name), schema) for name, schema in schemas.items()))
    return _with_references(result | {"components": result["components"] | {"schemas": renamed}}, settled)


def _with_references(node: Any, settled: dict[str, str]) -> Any:
    if isinstance(node, dict):
        return {key: _with_references(value, settled) for key, value in node.items()}
    if isinstance(node, list):
        return [_with_references(item, settled) for item in node]
    if isinstance(node, str) and _MARK in node:
        section, slash, name = node.rpartition("/")
        return section + slash + settled.get(name, name)
    return node
