"""What the service and its clients rely on in any game's rules and solver."""

import re
from copy import deepcopy

import pytest

from config.conformance.walks import first_win, identities, steps, with_unseen_cards_shuffled
from games import analysis
from games.rules.cards import RANK_OF
from games.rules.events import STOCK, taken_back
from games.rules.piles import has_slot_board
from games.rules.protocol import (
    DRAW,
    IllegalMove,
    after,
    cards_played,
    deck_of,
    family_of,
    layout_of,
    needs_autoplay,
    newly_seen,
    pack_of,
    score_of,
    slots_of,
)
from games.services.play import MAX_MOVES


@pytest.fixture
def rules(game):
    return game.rules


def view(rules, position):
    return rules.view(position, face_up=False)


def some_steps(game, every):
    """All those of a short game, where a fault has few places to show."""
    return steps(game)[:: every if len(steps(game)) > 100 else 1]


def answers(game, position):
    """What the rules say to each tap, and to each move that was legal anywhere in the walks."""
    rules, said = game.rules, {}
    for move in {*RANK_OF, *rules.legal_moves(position), *(step.move for step in steps(game) if step.move)}:
        try:
            said[move] = rules.resolve(position, move) if rules.notation.fullmatch(move) else None
        except IllegalMove as refusal:
            said[move] = (refusal.rule, str(refusal))
    return said


def test_it_describes_itself(rules):
    assert all(re.fullmatch(r"[a-z0-9_-]{1,40}", name) for name in (rules.slug, family_of(rules)))
    assert all((rules.name, rules.how_to_play, rules.notation_help))
    assert set(rules.options) <= {"autoplay", "auto_complete", "winnable", "face_up"}
    slots = slots_of(rules)
    assert len({(slot["x"], slot["y"]) for slot in slots}) == len(slots)
    assert {cover for slot in slots for cover in slot["covered_by"]} <= {slot["id"] for slot in slots}


@pytest.mark.parametrize("number", [1, 32_000, 2**53 - 1])
def test_a_number_deals_the_pack_and_each_card_can_be_told_apart(rules, number):
    deck = deck_of(rules, number)
    assert sorted(deck) == sorted(pack_of(rules))
    assert len(identities(deck)) == len(deck)
    assert len({rules.deal(deck), rules.deal(deck_of(rules, number)), rules.deal(deck_of(rules, 2))}) == 2


def test_exactly_the_listed_moves_are_accepted(game, rules):
    for step in some_steps(game, every=5):
        legal = rules.legal_moves(step.position)
        if rules.is_won(step.position):
            continue
        said = answers(game, step.position)
        assert sorted({answer for answer in said.values() if isinstance(answer, str)}) == legal
        assert [said[move] for move in legal] == legal
        if "autoplay" in rules.options:  # with it off, a long form that is taken for a tap would be refused
            assert not any(needs_autoplay(rules, move) for move in legal)


def test_a_game_with_no_move_is_either_won_or_stuck(game, rules):
    for step in steps(game):
        if rules.legal_moves(step.position):
            assert not rules.is_won(step.position)
        else:
            assert rules.is_won(step.position) != rules.is_stuck(step.position)


def test_a_position_on_the_way_to_a_win_is_never_stuck(game, rules):
    _, line = first_win(game)
    *on_the_way, last = steps(game)[: len(line) + 1]
    assert not any(rules.is_stuck(step.position) for step in on_the_way)
    assert rules.is_won(last.position)


def test_nor_does_the_solver_call_it_lost(game):
    _, line = first_win(game)
    for step in steps(game)[len(line) // 2 : len(line) : len(line) // 8 + 1]:
        assert analysis.solve(game, step.position, game.solver.quick_budget).verdict != "lost"


def test_auto_complete_wins_and_suggestions_are_legal(game, rules):
    for step in steps(game):
        position, rest = step.position, rules.finishing_moves(step.position)
        assert rules.suggest(position) in (None, *rules.legal_moves(position))
        for move in rest:
            position = rules.apply(position, rules.resolve(position, move))
        assert not rest or rules.is_won(position)


def test_following_suggestions_ends(rules):
    for number in range(1, 6):
        position, met = rules.deal(deck_of(rules, number)), set()
        while move := rules.suggest(position):
            assert layout_of(rules, position) not in met
            assert len(met) < MAX_MOVES, "If a position holds history, such as a score, add `layout`."
            met.add(layout_of(rules, position))
            position = rules.apply(position, move)


def test_it_says_which_cards_the_player_has_seen(game, rules):
    for step in steps(game):
        assert identities(view(rules, step.position)) <= step.seen
        if step.move:
            events = rules.events(step.position, step.move)
            new = identities(newly_seen(rules, step.position, step.move, events))
            played = cards_played(rules, step.position, step.move)
            assert new == identities(events) - step.seen
            assert identities(played) <= step.seen
            named = re.findall("|".join(RANK_OF), step.move)
            if named or step.move == DRAW:  # any other move may name its card by the slot
                assert sorted(played) == sorted(named)


def test_nothing_that_a_player_is_told_depends_on_an_unseen_card(game, rules):
    def told(position):
        facts = rules.is_stuck(position), rules.finishing_moves(position), rules.suggest(position)
        return view(rules, position), answers(game, position), score_of(rules, position), facts

    for step in some_steps(game, every=9):
        assert told(with_unseen_cards_shuffled(rules, step)) == told(step.position)


def test_nor_does_the_fair_hint(game, rules):
    for step in steps(game)[:40:13]:
        if step.move:
            advice = analysis.advise_fairly(game, step.position)
            assert advice.move in (None, *rules.legal_moves(step.position))
            assert analysis.advise_fairly(game, with_unseen_cards_shuffled(rules, step)) == advice


def test_an_undo_names_no_card_that_it_hides_again(game, rules):
    for step in steps(game):
        if step.moves and step.move:
            events = taken_back(rules.events(step.position, step.move), face_up=False)
            assert identities(events) <= step.seen


def animated(slots, events):
    """As a client plays events. What lies on the stock is only counted, since no event turns those cards down."""
    slots = deepcopy(slots)
    for event in events:
        if event["type"] == "move":
            del slots[event["from"]][-len(event["cards"]) :]
            slots[event["to"]] += event["cards"]
        else:
            slots[event["at"]][-1] = event.get("card")
    return slots | {STOCK: len(slots.get(STOCK, ()))}


def test_events_name_the_games_slots_and_alone_keep_a_slot_board_right(game, rules):
    ids = {slot["id"] for slot in rules.slots}
    for step in (step for step in steps(game) if step.move):
        events = rules.events(step.position, step.move)
        assert {event[end] for event in events for end in ("from", "to", "at") if end in event} <= ids
        if has_slot_board(rules):
            before, later = (view(rules, after(rules, step.position, moves))["slots"] for moves in ([], [step.move]))
            assert (before.keys(), sum(map(len, before.values()))) == (ids, len(pack_of(rules)))
            assert animated(before, events) == animated(later, [])
            assert animated(later, taken_back(events, face_up=False)) == animated(before, [])


def test_the_solver_repeats_itself_and_never_calls_a_spent_budget_a_loss(game, rules):
    number, line = first_win(game)
    assert analysis.prove_deal(game, number).moves == line
    assert game.solver.search(rules.deal(deck_of(rules, number)), 1).verdict != "lost"
    assert 0 <= analysis.rate_deal(game, number).win_rate == analysis.rate_deal(game, number).win_rate <= 1
    assert game.solver.bands.easy > game.solver.bands.medium > 0
