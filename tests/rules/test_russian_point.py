import pytest

from games.rules.protocol import IllegalMove, after
from games.rules.shuffle import deck_for
from tests.rules.positions import RUSSIAN_POINT as RULES
from tests.rules.positions import spade_ending


def test_a_lost_ending_is_not_stuck_while_a_card_can_go_home():
    position = spade_ending(8, "9", "K J T Q")
    assert not RULES.is_stuck(position)
    assert RULES.suggest(position) == "9S>f"


def test_a_bottom_kings_hop_does_not_keep_a_game_going():
    position = spade_ending(9, "", "K J T Q")
    assert "KS>0" in RULES.legal_moves(position)
    assert RULES.is_stuck(position)
    assert RULES.suggest(position) is None
    assert RULES.finishing_moves(position) == []


def test_a_king_on_a_face_down_card_does():
    position = spade_ending(9, "[T] K Q J")
    assert not RULES.is_stuck(position)
    assert RULES.finishing_moves(position) == []
    position = RULES.apply(position, "KS>1")
    assert RULES.is_won(after(RULES, position, RULES.finishing_moves(position)))


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("JS>1", "same_pile"),
        ("QS>0", "king_required"),
        ("QS>2", "build_in_suit"),
        ("KS>2", "build_in_suit"),
        ("TS>f", "not_on_top"),
        ("QS>f", "foundation_order"),
        ("8S>f", "card_not_available"),
        ("AH>0", "card_not_available"),
        ("QS", "no_target"),
        ("draw", "stock_empty"),
    ],
)
def test_an_illegal_move_names_its_rule(move, rule):
    with pytest.raises(IllegalMove) as refusal:
        RULES.resolve(spade_ending(7, "", "K J T Q", "[8] 9"), move)
    assert refusal.value.rule == rule


@pytest.mark.parametrize(("tap", "move"), [("9S", "9S>f"), ("QS", "QS>4"), ("KS", "KS>1")])
def test_a_tap_prefers_the_foundation_then_a_build_then_the_leftmost_space(tap, move):
    assert RULES.resolve(spade_ending(8, "9", "", "Q J T", "", "K"), tap) == move


def test_the_last_draw_covers_six_piles():
    position = after(RULES, RULES.deal(deck_for(1)), ["draw"] * 3)
    assert [event["to"] for event in RULES.events(position, "draw")] == list("012345")
    assert RULES.apply(position, "draw").stock == ()


def test_auto_complete_takes_equal_ranks_from_the_top():
    position = spade_ending(13)._replace(piles=(("KH", "KC", "QH"), *[()] * 6), foundations=(12, 13, 11, 13))
    assert RULES.finishing_moves(position) == ["QH>f", "KC>f", "KH>f"]
