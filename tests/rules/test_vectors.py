import pytest

from games.rules.shuffle import MAX_DEAL_NUMBER, deck_for
from tests import vectors
from tests.rules.positions import RUSSIAN_POINT, TRIPEAKS


def test_russian_point_deals():
    for row in vectors.rows("deals-russian-point"):
        position = RUSSIAN_POINT.deal(deck_for(row["number"]))
        assert [list(pile) for pile in position.piles] == row["piles"]
        assert list(position.stock) == row["stock"]
        assert position.face_down == (0, 2, 4, 6, 4, 2, 0)


def test_tripeaks_deals():
    for row in vectors.rows("deals-tripeaks"):
        position = TRIPEAKS.deal(deck_for(row["number"]))
        assert (list(position.tableau), position.waste) == (row["tableau"], row["waste"])
        assert list(position.stock) == row["stock"]


def walk(rules, row):
    position = rules.deal(deck_for(row["number"]))
    for step in row["steps"]:
        assert rules.legal_moves(position) == step["legal"]
        position = rules.apply(position, rules.resolve(position, step["move"]))
    assert rules.legal_moves(position) == ([] if rules.is_won(position) else row["final"]["legal"])
    assert len(position.stock) == row["final"]["stock"]
    return position


def test_russian_point_walks():
    for row in vectors.rows("walks-russian-point"):
        position = walk(RUSSIAN_POINT, row)
        assert [list(pile) for pile in position.piles] == row["final"]["piles"]
        assert list(position.face_down) == row["final"]["face_down"]
        assert RUSSIAN_POINT.view(position, face_up=False)["foundations"] == row["final"]["foundations"]


def test_tripeaks_walks():
    for row in vectors.rows("walks-tripeaks"):
        board = TRIPEAKS.view(walk(TRIPEAKS, row), face_up=True)
        assert [entry["position"] for entry in board["tableau"]] == row["final"]["remaining"]
        assert board["waste"] == row["final"]["waste"]


@pytest.mark.parametrize("number", [0, -1, MAX_DEAL_NUMBER + 1])
def test_numbers_out_of_range_are_refused(number):
    with pytest.raises(ValueError, match="runs from 1"):
        deck_for(number)
