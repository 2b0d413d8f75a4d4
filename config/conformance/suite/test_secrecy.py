"""Two players make the same requests on sealed deals that differ only in cards that neither sees."""

import pytest

from config.conformance.players import ok, stored
from config.conformance.walks import deck_with_unseen_cards_shuffled, first_win, steps
from games import days
from games.models import DailyDeal
from games.rules import protocol
from games.rules.shuffle import deck_for, shuffled

pytestmark = pytest.mark.usefixtures("clock")

OWN_TO_A_GAME = ("id", "session", "request_id", "instance")


def all_that_is_told(player, game, moves, probes):
    """Each reply, and what the server holds against the player."""
    session = player.start(game.slug, deal="daily")
    told = [session]
    for start in range(0, len(moves), 3):  # so that batches play cards that no reply has shown
        batch = moves[start : start + 3]
        told += [player.send(session, "moves", moves=[*batch, "1X"]).json()]
        told += [moved := player.move(session, *batch), undone := player.undo(moved, len(batch))]
        told += [session := ok(player.send(undone, "redo", steps=len(batch)))]
    legal = session["legal_moves"]
    told += [player.send(session, "moves", moves=[move]).json() for move in probes if move not in legal]
    told += [ok(player.post(f"/sessions/{session['id']}/hint", peek=False)), player.read(session)]
    told += [player.read(session := player.abandon(session), "/replay"), session]
    row = stored(session)
    replies = [{name: value for name, value in reply.items() if name not in OWN_TO_A_GAME} for reply in told]
    return replies, row.unshown_plays, row.moves_made, row.shown_cards, row.shown_places


@pytest.mark.parametrize("made", [7, 24])
def test_no_reply_event_or_evidence_for_a_held_win_depends_on_an_unseen_card(game, new_player, monkeypatch, made):
    step = steps(game)[min(made, len(first_win(game)[1]) - 1)]
    decks = {2**40: step.deck, 2**40 + 1: deck_with_unseen_cards_shuffled(step)}
    monkeypatch.setattr(protocol, "deck_for", lambda number: decks.get(number) or deck_for(number))
    monkeypatch.setattr(protocol, "shuffled", lambda pack, number: decks.get(number) or shuffled(pack, number))
    probes = sorted({later.move for later in steps(game)[made : made + 12] if later.move})
    line = " ".join(first_win(game)[1])
    told = []
    for number in decks:
        DailyDeal.objects.update_or_create(game=game.slug, date=days.today(), defaults={"number": number, "line": line})
        told.append(all_that_is_told(new_player(), game, step.moves, probes))
    assert told[0] == told[1]
