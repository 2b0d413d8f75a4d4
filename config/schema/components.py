"""Named schema components from type hints. drf-spectacular would inline every TypedDict, and clients need names.

pydantic writes the schemas. This module first gives it what it cannot know: what our labels stand for, and that a
record with a board has one variant for all the games with the slot board, and one for each other game.
"""

import functools
import inspect
import operator
import types
from collections.abc import Iterator
from typing import Annotated, Any, Literal, NotRequired, Required, TypeVar, Union, get_args, get_origin, get_type_hints

from drf_spectacular.plumbing import ComponentRegistry, ResolvedComponent
from pydantic import Field, TypeAdapter, WithJsonSchema
from pydantic.json_schema import GenerateJsonSchema
from typing_extensions import TypeAliasType, TypedDict, is_typeddict

from accounts.http.replies import OpenEnum
from config.schema.names import as_identifier, provisional
from games.registry import GAMES, Game
from games.rules.cards import CARD_PATTERN
from games.rules.events import Event
from games.rules.piles import has_slot_board
from games.selectors.shapes import Board

Schema = dict[str, Any]

SCHEMAS = "#/components/schemas/"
_WITH_OUR_OWN_BOARDS = ("russian-point", "tripeaks")


class Components:
    def __init__(self, registry: ComponentRegistry) -> None:
        self.registry = registry

    def named(self, name: str, schema: Schema, section: str = "schemas") -> Schema:
        component = ResolvedComponent(name, section, schema, name)
        if not self.has(name, section):
            self.registry.register(component)
        elif self.registry[component].schema != schema:
            raise _name_clash(name)
        return component.ref

    def has(self, name: str, section: str = "schemas") -> bool:
        try:
            return bool(self.registry[name, section])
        except KeyError:
            return False

    def of(self, hint: Any, game: Game | None = None, item: Any = None) -> Schema:
        """`game` is the one whose variant is being built, and `item` what a generic's variable stands for."""
        # Inside a list, so that pydantic refers to the outermost type by name too.
        adapter = TypeAdapter(list[_Translation().of(hint, game, item)])  # type: ignore[misc, arg-type, var-annotated]
        document = adapter.json_schema(ref_template=SCHEMAS + "{model}", schema_generator=_Style, mode="serialization")
        for name, schema in document.get("$defs", {}).items():
            self.named(name, schema)
        return document["items"]


class _Translation:
    """Turns one of our type hints into one that pydantic reads."""

    def __init__(self) -> None:
        self.made: dict[str, tuple[Any, Any]] = {}  # by name: our type, and its translation
        self.unfinished: set[str] = set()
        self.of_packages = _records_of_packages()

    def of(self, hint: Any, game: Game | None = None, item: Any = None) -> Any:
        origin, arguments = get_origin(hint), get_args(hint)
        if isinstance(hint, TypeVar):
            return self.of(item)
        if origin is Annotated:
            return self._labelled(hint, game)
        if hint == Event:
            return self._alias("Event", _told_apart_by("type", [self.of(kind) for kind in arguments]))
        if is_typeddict(origin):
            return self._record(origin, self._name(hint, arguments[0].__name__ + origin.__name__), item=arguments[0])
        if is_typeddict(hint) and _has_a_board(hint):
            one_of_each = {_variant_name(hint, game): game for game in GAMES.values()}
            variants = [self._record(hint, name, game) for name, game in one_of_each.items()]
            return self._alias(hint.__name__, _told_apart_by("game", variants))
        if is_typeddict(hint):
            return self._record(hint, self._name(hint, hint.__name__))
        if origin is None or origin is Literal:
            return hint
        inner = tuple(self.of(argument, game, item) for argument in arguments)
        return (Union if origin is types.UnionType else origin)[inner[0] if len(inner) == 1 else inner]

    def _name(self, record: Any, wanted: str) -> str:
        if record not in self.of_packages:
            return wanted
        return provisional(as_identifier(wanted), len(GAMES) + self.of_packages.index(record))

    def _labelled(self, hint: Any, game: Game | None) -> Any:
        base, label = get_args(hint)[:2]
        if label == "card":
            card = Field(pattern=f"^{CARD_PATTERN}$", description="Rank, then suit: `TH`.")
            return self._alias("Card", Annotated[str, card])
        if label == "game":
            return Literal[_drawn_alike(game)] if game else self._alias("GameSlug", Literal[tuple(GAMES)])
        if label == "board" and game:
            return self.of(game.rules.board_type)
        if isinstance(label, OpenEnum):
            return Annotated[str, WithJsonSchema({"type": "string", "x-extensible-enum": list(label.values)})]
        if get_origin(label) or isinstance(label, type):  # the type that clients see
            return self.of(label)
        return Annotated[self.of(base, game), *hint.__metadata__]

    def _record(self, record: Any, name: str, game: Game | None = None, item: Any = None) -> Any:
        if name in self.unfinished:  # it holds others of its own kind
            return dict[str, Any]
        if name not in self.made:
            self.unfinished.add(name)
            fields = {}
            for field, hint in _fields(record).items():
                translated = self.of(hint, game, item)
                fields[field] = NotRequired[translated] if _is_optional(record, field) else translated
            made = TypedDict(name, fields)  # type: ignore[misc]  # before Python 3.12, pydantic reads only this kind
            made.__doc__ = record.__doc__ and inspect.cleandoc(record.__doc__)
            self.made[name] = record, made
            self.unfinished.remove(name)
        if self.made[name][0] is not record:
            raise _name_clash(name)
        return self.made[name][1]

    def _alias(self, name: str, value: Any) -> Any:
        return self.made.setdefault(name, (None, TypeAliasType(name, value)))[1]


def _name_clash(name: str) -> TypeError:
    return TypeError(f"Two different types are named {name} in the API. Rename one.")


def _fields(record: Any) -> dict[str, Any]:
    return {
        name: get_args(hint)[0] if get_origin(hint) in (Required, NotRequired) else hint
        for name, hint in get_type_hints(record, include_extras=True).items()
    }


def _is_optional(record: Any, field: str) -> bool:
    """Under `from __future__ import annotations`, `__optional_keys__` misses these two markers."""
    marker = get_origin(get_type_hints(record, include_extras=True)[field])
    return marker is NotRequired or (marker is not Required and field in record.__optional_keys__)


def _has_a_board(record: Any) -> bool:
    return any(hint == Board or Board in get_args(hint) for hint in _fields(record).values())


def _records_of_packages() -> list[Any]:
    """The TypedDicts in games' boards that are not ours, in the order of the games."""
    found: list[Any] = []
    for game in GAMES.values():
        found += _records_in(game.rules.board_type, found)
    return [record for record in found if not record.__module__.startswith("games.")]


def _records_in(hint: Any, known: list[Any]) -> Iterator[Any]:
    if hint in known:
        return
    inner = list(get_args(hint))
    if is_typeddict(record := get_origin(hint) or hint):
        yield hint
        inner, known = [*inner, *_fields(record).values()], [*known, hint]
    for part in inner:
        yield from _records_in(part, known)


def _variant_name(record: Any, game: Game) -> str:
    if has_slot_board(game.rules):
        return "Slot" + record.__name__
    name = as_identifier(game.rules.name, game.slug.title()) + record.__name__
    # Ours need no settling, so they are right under a settings module with hooks of its own.
    return name if game.slug in _WITH_OUR_OWN_BOARDS else provisional(name, list(GAMES).index(game.slug))


def _drawn_alike(game: Game) -> tuple[str, ...]:
    if not has_slot_board(game.rules):
        return (game.slug,)
    return tuple(slug for slug, other in GAMES.items() if has_slot_board(other.rules))


def _told_apart_by(field: str, variants: list[Any]) -> Any:
    return Annotated[functools.reduce(operator.or_, variants), Field(discriminator=field)]


class _Style(GenerateJsonSchema):
    """Where JSON Schema has two ways to say a thing, the one that clients were first generated from."""

    def sort(self, value: Schema, parent_key: str | None = None) -> Schema:
        return value

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def typed_dict_schema(self, schema: Any) -> Schema:
        made = super().typed_dict_schema(schema)
        del made["title"]
        return made

    def int_schema(self, schema: Any) -> Schema:
        return super().int_schema(schema) | {"format": "int64"}  # a daily's number and a long game's time pass 2^31

    def literal_schema(self, schema: Any) -> Schema:
        made = super().literal_schema(schema)
        return {"type": made.get("type", "string"), "enum": [made["const"]]} if "const" in made else made

    def nullable_schema(self, schema: Any) -> Schema:
        inner = self.generate_inner(schema["schema"])
        return {"oneOf": [inner, {"type": "null"}]} if inner else inner
