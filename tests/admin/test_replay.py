import re
from copy import copy
from dataclasses import replace

import pytest

from games.models import GameSession
from games.registry import GAMES
from games.rules.cards import CARD_PATTERN, RANKS
from tests.admin.pages import SESSIONS, fast_win
from tests.players import BOTH_GAMES, KLONDIKE_3, RUSSIAN_POINT, TRIPEAKS, winning_line


def page(client, session, **query):
    response = client.get(f"{SESSIONS}{session['id']}/change/", query)
    assert response.status_code == 200
    return response.text


def drawn(text):
    return sorted(re.findall(f'class="card [^>]*aria-label="({CARD_PATTERN})"', text))


def visible(board):
    """The cards of an API board, with the top of each foundation."""
    tops = [RANKS[rank - 1] + suit for suit, rank in board.get("foundations", {}).items() if rank]
    return sorted(re.findall(f"'({CARD_PATTERN})'", repr(board)) + tops)


@pytest.mark.parametrize("slug", BOTH_GAMES)
def test_each_step_draws_just_the_cards_that_the_player_saw(viewer, player, slug):
    session = player.win(player.start(slug, deal="winnable"))
    boards = player.read(session, "/replay")["boards"]
    for step in [*range(0, len(boards), 7), len(boards) - 1]:
        text = page(viewer, session, step=step)
        assert drawn(text) == visible(boards[step])
        assert f"Move {step} of {len(boards) - 1}," in text


def test_a_win_opens_at_its_first_move(viewer, player):
    text = page(viewer, player.win(player.start(TRIPEAKS, deal="winnable")))
    assert "Move 1 of " in text
    assert len(drawn(text)) >= 10


def test_a_slot_board_is_drawn_as_its_slots_fan(viewer, player):
    session = player.move(player.start(KLONDIKE_3, number=1), "draw", "draw")
    slots, text = session["board"]["slots"], page(viewer, session)
    assert drawn(text) == sorted([*slots["w"][-3:], *(slots[str(pile)][-1] for pile in range(7))])
    assert (text.count('"face down"'), text.count(" moved")) == (21 + 1, 3)
    assert '"face down">18<' in text
    assert "Score 0" in text


def test_steps_link_to_their_neighbours_and_show_each_moves_time(viewer, player, clock):
    session = player.start(RUSSIAN_POINT, number=1)
    for seconds in (1.5, 62, 1):
        clock.shift(seconds)
        session = player.move(session, "draw")
    text = page(viewer, player.undo(session), step=1)
    assert 'id="back" href="?step=0"' in text
    assert 'id="next" href="?step=2"' in text
    assert re.findall(r"\+([0-9.]+) s", text) == ["1.5", "62.0"]
    assert text.count(" moved") == 7
    for step in ("", "99", "-1", "x", "\x00", "9" * 5000):
        assert "Move 2 of 2, at 1:03.5" in page(viewer, session, step=step)


def test_only_operators_see_the_moves_of_an_open_daily(viewer, operator, player, clock):
    session = {"id": fast_win(player).session_id}
    assert drawn(page(operator, session))
    assert "step=" not in page(viewer, session)
    assert drawn(page(viewer, session)) == []
    clock.shift(13 * 3600)
    assert drawn(page(viewer, session))


@pytest.mark.parametrize("slug", BOTH_GAMES)
def test_a_game_with_no_template_gets_the_plain_board(viewer, player, monkeypatch, slug):
    session = player.start(slug, number=1)
    rules = copy(GAMES[slug].rules)
    rules.slug = "third"
    monkeypatch.setitem(GAMES, "third", replace(GAMES[slug], rules=rules))
    GameSession.objects.update(game="third")
    text = page(viewer, session)
    assert "plain-board" in text
    assert drawn(text) == visible(session["board"])


def test_a_session_of_a_removed_game_can_still_be_read(viewer, player):
    session = player.start(TRIPEAKS, number=1)
    GameSession.objects.update(game="retired")
    assert "no longer offered" in page(viewer, session)


def test_queries_do_not_grow_with_the_moves(viewer, player, django_assert_max_num_queries):
    session = player.start(TRIPEAKS)
    line = winning_line(session)
    for moves in (line[:1], line[1:]):
        session = player.move(session, *moves)
        with django_assert_max_num_queries(11):
            page(viewer, session)


def test_a_sessions_page_shows_its_label_as_text(operator, player):
    session = player.start(TRIPEAKS, number=1, label="<b>level 7</b>")
    assert "&lt;b&gt;level 7&lt;/b&gt;" in operator.get(f"{SESSIONS}{session['id']}/change/").text
