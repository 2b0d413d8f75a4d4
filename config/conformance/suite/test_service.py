"""Each game through the API. Every reply is also checked against the schema."""

import pytest
from django.urls import reverse

from accounts import tasks as account_tasks
from accounts.services import bans
from config.conformance.players import ok, problem, stored
from config.conformance.spares import give_a_spare
from config.conformance.uploads import played, upload
from config.conformance.walks import cards_in, first_win, identities
from games import analysis
from games.models import Deal, GameSession, Result
from games.rules.protocol import cards_played, deck_of, family_of, keeps_score, newly_seen, score_of
from games.services import deals, results
from games.services.coaching import stored_line
from games.services.fair_play import DEDUCIBLE_CARDS
from games.services.play import MAX_BATCH
from solver_worker import stock

pytestmark = pytest.mark.usefixtures("clock")

TRIES = 30  # each searches for a second, and a search in Python may need several


@pytest.fixture
def a_spare(db, game):
    first_win(game)  # fails soon, if there is none to find
    give_a_spare(game)


def start_when_ready(player, game, **wish):
    """As a client does, it asks again while no deal is proved."""
    for _ in range(TRIES):
        reply = player.post("/sessions", game=game.slug, **wish)
        if reply.status_code != 503:
            break
    return ok(reply, 201)


def opening(line):
    """A few moves that leave the game open."""
    return line[: min(3, len(line) - 1)]


def in_batches(player, session, moves):
    for start in range(0, len(moves), MAX_BATCH):
        session = player.move(session, *moves[start : start + MAX_BATCH])
    return session


def plays_unseen_cards(session, line):
    """Whether one batch of these moves plays more face-down cards than a player could deduce."""
    row = stored(session)
    rules, position = row.rules, row.position()
    shown, needed = identities(rules.view(position, face_up=False)), set()
    for move in line:
        needed |= identities(cards_played(rules, position, move))
        position = rules.apply(position, move)
    return len(needed - shown) > DEDUCIBLE_CARDS


def win_as_shown(player, session, clock):
    """At a person's pace. A batch ends with a move that shows a new card."""
    row = stored(session)
    rules, position, batch = row.rules, row.position(), []
    for move in stored_line(row).split():
        shows = newly_seen(rules, position, move, rules.events(position, move))
        position, batch = rules.apply(position, move), [*batch, move]
        if shows or len(batch) == 8 or rules.is_won(position) or rules.finishing_moves(position):
            clock.shift(3)
            session, batch = player.move(session, *batch), []
            if session["status"] == "won":
                return session
    raise AssertionError("The stored line did not win.")


def test_it_is_listed_with_its_slots(anyone, game):
    info = ok(anyone.get(f"/games/{game.slug}"))
    assert ok(anyone.get("/games", games=game.slug))["results"] == [info]
    assert (info["family"], "score" in info["leaderboards"]) == (family_of(game.rules), keeps_score(game.rules))
    assert all(slot["fan"] in ("none", "down", "right") for slot in info["geometry"]["slots"])


def test_a_numbered_deal_is_played_undone_and_replayed(guest, game):
    number, line = first_win(game)
    dealt = guest.start(game.slug, number=number)
    made = len(opening(line))
    moved = guest.move(dealt, *line[:made])
    undone = guest.undo(moved, made)
    redone = ok(guest.send(undone, "redo", steps=made))
    assert (undone["board"], redone["board"], redone["events"]) == (dealt["board"], moved["board"], moved["events"])
    won = in_batches(guest, redone, line[made:])
    assert (won["status"], won["legal_moves"], won["result"]["why_not"]) == ("won", [], "chosen_deal")
    replay = guest.read(won, "/replay")
    assert [move["move"] for move in replay["moves"]] == line
    assert (replay["boards"][0], replay["boards"][-1]) == (dealt["board"], won["board"])
    assert 0 < guest.read(won, "/par")["par"] <= len(line)


def test_a_refused_batch_names_its_fault_and_changes_nothing(guest, game):
    number, line = first_win(game)
    session = guest.start(game.slug, number=number)
    malformed = guest.send(session, "moves", moves=[line[0], "1X>9"])
    assert (problem(malformed), malformed.json()["index"]) == ((400, "malformed_move"), 1)
    assert game.rules.notation_help in malformed.json()["detail"]
    assert guest.read(session) == session
    session = guest.read(in_batches(guest, session, line[: 1 - MAX_BATCH]))
    too_long = guest.send(session, "moves", moves=[*line[1 - MAX_BATCH :], line[0]])
    assert (problem(too_long), too_long.json()["rule"]) == ((422, "illegal_move"), "game_won")
    assert guest.read(session) == session


@pytest.mark.usefixtures("a_spare")
def test_the_daily_is_sealed_and_an_honest_win_reaches_the_boards(player, game, clock):
    session = start_when_ready(player, game, deal="daily")
    assert (session["number"], session["ranked"]) == (None, True)
    won = win_as_shown(player, session, clock)
    assert (won["result"]["rank"], stored(won).unshown_plays) == (1, 0)
    assert all(
        player.board(game.slug, board)["total"] == 1 for board in ok(player.get(f"/games/{game.slug}"))["leaderboards"]
    )
    row = ok(player.get("/me/stats", games=game.slug))["results"][0]
    score = score_of(game.rules, stored(won).position())
    assert (row["won"], row["best_score"], won["board"].get("score", score)) == (1, score, score)
    link = ok(player.post(f"/sessions/{won['id']}/share"), 201)
    assert ok(player.get(f"/shared/{link['token']}"))["replay"] is None


@pytest.mark.usefixtures("a_spare")
def test_a_scouted_round_of_a_challenge_is_held_if_it_plays_hidden_cards(guest, game):
    contest = ok(guest.post("/contests", game=game.slug, face_up=False), 201)
    session = start_when_ready(guest, game, contest=contest["id"])
    line = stored_line(stored(session)).split()
    scouted = plays_unseen_cards(session, line)
    won = in_batches(guest, session, line)
    assert won["result"]["why_not"] == ("held" if scouted else None)
    assert ok(guest.get(f"/contests/{contest['id']}/leaderboard"))["me"]["wins"] == (not scouted)


def test_a_win_goes_through_a_merge_a_block_a_void_a_ban_and_a_deletion(guest, player, stranger, game, clock):
    def winners():
        return [row["username"] for row in stranger.board(game.slug, "wins")["results"]]

    number, line = first_win(game)
    deals.Proof(number, line, analysis.rate_deal(game, number)).pool_deal(game).save()
    won = win_as_shown(guest, guest.start(game.slug, deal="winnable"), clock)
    guest.login("owner")
    assert winners() == ["owner"]
    assert [(one["id"], one["status"]) for one in ok(player.get("/me/export"))["sessions"]] == [(won["id"], "won")]
    ok(stranger.request("put", f"/me/blocks/{player.user.player_id}"), 204)
    (neutral,), owner = winners(), player.user
    assert neutral != "owner"
    for voided in (True, False):
        results.set_voided(Result.objects.get(), voided=voided)
        assert winners() == ([] if voided else [neutral])
    bans.ban(owner)
    assert winners() == []
    bans.lift(owner)
    assert winners() == [neutral]
    ok(player.login("owner").delete("/me"), 204)
    account_tasks.erase_closed_accounts()
    assert (winners(), GameSession.objects.count()) == ([], 0)


def test_a_packed_deal_is_won_offline_and_imported(guest, game, settings):
    settings.SOLITAIRE_POOL_SIZE = 1
    first_win(game)  # fails soon, if there is none to find
    assert not all(stock.fill_pool(game) for _ in range(10 * TRIES)), "No deal was proved for the pool."
    (deal,) = ok(guest.post("/packs", game=game.slug, count=1))["results"]
    assert deal["deck"] == list(deck_of(game.rules, deal["number"]))
    assert ok(guest.get(f"/games/{game.slug}/deals/{deal['number']}"))["difficulty"] == deal["difficulty"]
    line = Deal.objects.get(number=deal["number"]).line.split()
    imported = ok(upload(guest, played(line, game.slug, number=deal["number"])), 201)
    assert (imported["status"], imported["result"]["why_not"]) == ("won", "offline")


def test_it_is_hinted_reviewed_and_analysed(guest, game):
    number, line = first_win(game)
    session = guest.start(game.slug, number=number)
    fair = ok(guest.post(f"/sessions/{session['id']}/hint", peek=False))
    usual = guest.hint(session)
    # A hint with neither odds nor a verdict is the rules' suggestion, and they need not have one.
    suggested = game.rules.suggest(stored(session).position())
    assert fair["move"] in ([suggested] if fair["chance"] is None else session["legal_moves"])
    assert usual["move"] in ([suggested] if usual["verdict"] is None else session["legal_moves"])
    session = guest.abandon(guest.move(session, usual["move"] or line[0]))
    assert guest.read(session, "/review")["deal_verdict"] == "winnable"
    assert guest.read(session, "/analysis")["pending"]
    assert stock.analyse_one_game()
    assert not guest.read(session, "/analysis")["pending"]


def test_the_admin_draws_no_card_that_the_player_could_not_see(guest, game, client, django_user_model):
    number, line = first_win(game)
    session = guest.move(guest.start(game.slug, number=number), *opening(line))
    client.force_login(django_user_model.objects.create_superuser("root"))
    page = client.get(reverse("admin:games_gamesession_change", args=[GameSession.objects.get().pk])).text
    drawn = {card for card in deck_of(game.rules, number) if f'aria-label="{card}"' in page}
    assert drawn
    assert drawn <= set(cards_in([session["board"], session["events"]]))
