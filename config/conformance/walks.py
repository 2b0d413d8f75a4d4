"""Games for the suite, made from the contract alone."""

import random
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple, TypeAlias

import pytest

from games import analysis
from games.registry import Game
from games.rules.cards import RANK_OF, Card, Deck, identity
from games.rules.protocol import Rules, after, deck_of, newly_seen

LONGEST_WALK = 100
DEALS_TO_TRY = 200

Choose: TypeAlias = Callable[[Any, int], str | None]  # from a position and the count of moves made


class Step(NamedTuple):
    deck: Deck
    moves: tuple[str, ...]  # that led here
    seen: frozenset[Card | int]  # the identity of each card that the player has seen so far
    position: Any
    move: str | None  # that is made next


def cards_in(value: object) -> list[Card]:
    if isinstance(value, str):
        return [value] if value in RANK_OF else []
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ()
    return [card for one in inner for card in cards_in(one)]


def identities(value: object) -> frozenset[Card | int]:
    return frozenset(map(identity, cards_in(value)))


def first_win(game: Game) -> tuple[int, list[str]]:
    """The lowest number that would pass for the pool, and its line."""
    return _first_win(game) or pytest.fail(
        f"The solver of {game.slug} won none of deals 1 to {DEALS_TO_TRY}, so the game would have no pool and no "
        "daily. Check `is_won`, or give the game a larger budget or a solver of its own.",
        pytrace=False,
    )


@cache
def _first_win(game: Game) -> tuple[int, list[str]] | None:
    lines = ((number, analysis.prove_deal(game, number).moves) for number in range(1, DEALS_TO_TRY + 1))
    return next(((number, line) for number, line in lines if line), None)


@cache
def steps(game: Game) -> list[Step]:
    """Those of one win and of some seeded walks, on both of the shuffle's generators."""
    number, line = first_win(game)
    found = list(_walk(game.rules, number, lambda position, made: line[made] if made < len(line) else None))
    for number in (1, 2, 3, 32_000, 2**53 - 1):
        found += _walk(game.rules, number, _at_random(game.rules, random.Random(number)))
    return found


def _at_random(rules: Rules[Any], chooser: random.Random) -> Choose:
    def choose(position: Any, made: int) -> str | None:
        legal = rules.legal_moves(position)
        return chooser.choice(legal) if legal and made < LONGEST_WALK else None

    return choose


def _walk(rules: Rules[Any], number: int, choose: Choose) -> Iterator[Step]:
    deck = deck_of(rules, number)
    moves: tuple[str, ...] = ()
    position = rules.deal(deck)
    seen = identities(rules.view(position, face_up=False))
    while move := choose(position, len(moves)):
        yield Step(deck, moves, seen, position, move)
        seen |= identities(newly_seen(rules, position, move, rules.events(position, move)))
        position, moves = rules.apply(position, move), (*moves, move)
    yield Step(deck, moves, seen, position, None)


def deck_with_unseen_cards_shuffled(step: Step) -> Deck:
    unseen = [card for card in step.deck if identity(card) not in step.seen]
    random.Random(len(step.moves)).shuffle(unseen)
    return tuple(card if identity(card) in step.seen else unseen.pop() for card in step.deck)


def with_unseen_cards_shuffled(rules: Rules[Any], step: Step) -> Any:
    """The same moves, on a deal that differs only in cards that the player has not seen."""
    return after(rules, rules.deal(deck_with_unseen_cards_shuffled(step)), step.moves)
