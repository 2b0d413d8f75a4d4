import random

import pytest
from hypothesis import given, settings

from games.rules.cards import RANK_OF
from games.rules.protocol import IllegalMove, after
from games.rules.shuffle import deck_for
from tests.rules.positions import BOTH_RULES, RUSSIAN_POINT, TRIPEAKS, numbers, random_game, with_hidden_cards_shuffled

quickly = settings(max_examples=12, derandomize=True, deadline=None, database=None)
both_games = pytest.mark.parametrize("rules", BOTH_RULES, ids=lambda rules: rules.slug)


def answers(rules, position):
    """What the rules say to every move that can be written."""
    targets = ["", ">w"] if rules is TRIPEAKS else ["", ">f", *(f">{pile}" for pile in range(7))]
    said = {}
    for move in ["draw", *(card + target for card in RANK_OF for target in targets)]:
        try:
            said[move] = rules.resolve(position, move)
        except IllegalMove as refusal:
            said[move] = (refusal.rule, str(refusal))
    return said


@quickly
@given(numbers)
def test_a_deck_has_each_card_once(number):
    assert sorted(deck_for(number)) == sorted(RANK_OF)


@both_games
@quickly
@given(number=numbers)
def test_exactly_the_listed_moves_are_accepted(rules, number):
    for position, _ in list(random_game(rules, number))[::4]:
        accepted = {answer for answer in answers(rules, position).values() if isinstance(answer, str)}
        assert sorted(accepted) == rules.legal_moves(position)


@both_games
@quickly
@given(number=numbers)
def test_nothing_that_a_player_is_told_depends_on_a_hidden_card(rules, number):
    def told(position):
        view = rules.view(position, face_up=False)
        return view, rules.legal_moves(position), answers(rules, position), rules.is_stuck(position)

    chooser = random.Random(number)
    for position, _ in list(random_game(rules, number))[::6]:
        assert told(with_hidden_cards_shuffled(rules, position, chooser)) == told(position)


@both_games
@settings(quickly, max_examples=60)
@given(number=numbers)
def test_the_suggestion_is_legal_and_uses_only_visible_cards(rules, number):
    chooser = random.Random(number)
    for position, _ in random_game(rules, number):
        suggestion = rules.suggest(position)
        assert suggestion is None if rules.is_stuck(position) else suggestion in rules.legal_moves(position)
        assert rules.suggest(with_hidden_cards_shuffled(rules, position, chooser)) == suggestion


@both_games
@quickly
@given(number=numbers)
def test_following_suggestions_ends(rules, number):
    position, seen = rules.deal(deck_for(number)), set()
    while move := rules.suggest(position):
        assert position not in seen
        seen.add(position)
        position = rules.apply(position, move)
    assert rules.is_won(position) or rules.is_stuck(position)


@quickly
@given(numbers)
def test_events_alone_keep_a_russian_point_board_right(number):
    for position, move in random_game(RUSSIAN_POINT, number):
        piles = RUSSIAN_POINT.view(position, face_up=False)["piles"]
        for event in RUSSIAN_POINT.events(position, move):
            if event["type"] == "flip":
                assert piles[int(event["at"])].pop() is None
                piles[int(event["at"])].append(event["card"])
                continue
            if event["from"] != "stock":
                del piles[int(event["from"])][-len(event["cards"]) :]
            if event["to"] != "f":
                piles[int(event["to"])] += event["cards"]
        assert piles == RUSSIAN_POINT.view(after(RUSSIAN_POINT, position, [move]), face_up=False)["piles"]


@quickly
@given(numbers)
def test_tripeaks_flips_are_the_cards_that_come_into_view(number):
    def showing(position):
        return {(str(row["position"]), row["card"]) for row in TRIPEAKS.view(position, face_up=False)["tableau"]}

    for position, move in random_game(TRIPEAKS, number):
        flips = {(event["at"], event["card"]) for event in TRIPEAKS.events(position, move) if event["type"] == "flip"}
        assert flips == showing(TRIPEAKS.apply(position, move)) - showing(position)
