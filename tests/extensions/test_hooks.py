"""The hook at the end of a game. It runs after a commit, so these tests commit."""

import sys
import threading

import pytest
from django.db import connection, transaction

from accounts.models import Token, User
from accounts.services import users
from games.models import FeedEvent, Result
from games.services import hooks
from tests.api.test_offline import played, upload
from tests.e2e.harness import eventually
from tests.players import TRIPEAKS, ok, winning_line
from tests.races import at_once

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def heard(monkeypatch):
    calls = []
    monkeypatch.setattr(hooks, "GAME_ENDED", [lambda player, game: calls.append((player.pk, dict(game)))])
    return calls


def test_it_hears_once_of_a_win_an_abandon_and_an_import(guest, heard):
    dealt = guest.start(TRIPEAKS, label="level 1")
    line = winning_line(dealt)
    last_but_one = guest.move(dealt, *line[:-1])
    assert heard == []
    assert guest.move(last_but_one, line[-1]) == guest.move(last_but_one, line[-1])
    guest.abandon(guest.start(TRIPEAKS))
    offline = played(line, TRIPEAKS, number=dealt["number"])
    assert [upload(guest, offline).status_code for _ in range(2)] == [201, 200]
    facts = [(player, game["won"], game["offline"], game["label"]) for player, game in heard]
    me = guest.user.pk
    assert facts == [(me, True, False, "level 1"), (me, False, False, None), (me, True, True, None)]
    events = FeedEvent.objects.filter(type="game_finished").order_by("pk")
    assert [game for _, game in heard] == [event.details["session"] | event.details["more"] for event in events]


def bad_sql():
    with connection.cursor() as cursor:
        cursor.execute("SELECT FROM nowhere")


def lose_the_connection():
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_terminate_backend(pg_backend_pid())")


FAULTS = {
    "raises": lambda game: 1 / 0,
    "exits": lambda game: sys.exit(),
    "bad SQL": lambda game: bad_sql(),
    "breaks a key that is checked at commit": lambda game: Token.objects.update(user_id=-1),
    "loses the connection": lambda game: lose_the_connection(),
    "changes the game": lambda game: game.update(won=False),
}


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_one_that_fails_loses_only_its_own_work(player, heard, caplog, fault):
    def failing(user, game):
        User.objects.update(client_data='"half done"')
        fault(game)

    hooks.GAME_ENDED.insert(0, failing)
    won = player.win_unsuspected(player.start(TRIPEAKS))
    assert (Result.objects.count(), player.board(TRIPEAKS, "wins")["me"]["wins"]) == (1, 1)
    assert (player.user.client_data, [game["won"] for _, game in heard]) == ("{}", [True])
    assert f"The hook in {__name__} failed for the game {won['id']}." in caplog.messages


def test_nor_does_a_failure_in_what_it_left_for_its_commit(guest, heard):
    hooks.GAME_ENDED.insert(0, lambda *_: transaction.on_commit(lambda: 1 / 0))
    assert (guest.win(guest.start(TRIPEAKS))["status"], len(heard)) == ("won", 1)


def test_it_hears_nothing_of_an_end_that_is_rolled_back(guest, heard):
    session = guest.start(TRIPEAKS)
    with transaction.atomic():
        guest.abandon(session)
        transaction.set_rollback(True)
    assert heard == []


def test_a_guest_who_signs_in_at_that_moment_is_heard_of_as_the_account(guest, player, heard):
    session, account, as_guest = guest.abandon(guest.start(TRIPEAKS)), player.user, guest.user
    merged = threading.Event()
    heard.clear()

    def someone_waits():
        with connection.cursor() as cursor:
            cursor.execute("SELECT count(*) FROM pg_locks WHERE NOT granted")
            return cursor.fetchone()[0]

    def sign_in():
        with transaction.atomic():
            users.enter(account.pk, lambda _: True, caller=as_guest, device="")
            merged.set()
            eventually(someone_waits)

    at_once(sign_in, lambda: merged.wait(60) and hooks.game_ended(session))
    assert [who for who, _ in heard] == [account.pk]


def test_a_deleted_player_is_not_heard_of(guest, heard):
    session = guest.abandon(guest.start(TRIPEAKS))
    ok(guest.delete("/me"), 204)
    hooks.game_ended(session)
    assert len(heard) == 1
