from config.conformance.suite.test_rules import *  # noqa: F403
from config.conformance.walks import steps
from games.rules.protocol import needs_autoplay


def test_no_long_form_of_ours_looks_like_a_tap_even_with_no_autoplay(game):
    legal = {move for step in steps(game) for move in game.rules.legal_moves(step.position)}
    assert not any(needs_autoplay(game.rules, move) for move in legal)
