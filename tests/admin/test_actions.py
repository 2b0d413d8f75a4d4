"""Actions on results, accounts and the pool, and the rules that all actions share."""

import re
from unittest.mock import ANY

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.http.problems import Invalid
from accounts.services import users
from games.admin import panel
from games.models import GameSession, OperatorAction, Result
from games.services import operations
from tests.admin.pages import (
    CONTESTS,
    DEALS,
    LISTS,
    LOG,
    QUEUE,
    RESULTS,
    SESSIONS,
    USERS,
    WORDS,
    a_row_of_each_list,
    act,
    action_url,
    done,
    fast_win,
    listed,
    logged,
    page_of,
    ranks,
    refusal,
)
from tests.players import PASSWORD, TRIPEAKS, problem
from tests.races import at_once, meet_before


def test_voiding_closes_the_ranks_and_restoring_opens_them(operator, wins, anyone):
    done(act(operator, QUEUE, "void", wins[0], reason=" Won in no time "))
    assert ranks(anyone) == [(1, "stranger")]
    assert listed(operator, QUEUE) == [wins[1]]
    assert listed(operator, RESULTS, state="void") == [wins[0]]
    done(act(operator, RESULTS, "restore", wins[0], reason="Appeal"))
    assert ranks(anyone) == [(1, "owner"), (2, "stranger")]
    assert logged() == [("the operator", "void", "Won in no time"), ("the operator", "restore", "Appeal")]
    assert "Won in no time" in operator.get(f"{RESULTS}{wins[0].pk}/change/").text


def test_looks_fine_empties_the_queue_and_keeps_the_ranks(operator, wins, anyone):
    page = operator.get(QUEUE).text
    assert action_url(QUEUE, "void", wins[0]) in page
    assert action_url(QUEUE, "clear_flag", wins[0]) in page
    form = operator.post(QUEUE, {"action": "clear_flag", "index": 0, "_selected_action": [win.pk for win in wins]})
    assert len(done(operator.post(form.url, {"reason": "Our own bot"}))) == 2
    assert listed(operator, QUEUE) == []
    assert ranks(anyone) == [(1, "owner"), (2, "stranger")]
    assert logged() == [("the operator", "clear_flag", "Our own bot")] * 2


def test_a_stale_form_does_not_undo_or_repeat_a_void(root, operator, wins):
    done(act(root, QUEUE, "void", wins[0]))
    assert "Nothing was done" in done(act(operator, QUEUE, "clear_flag", wins[0]))[0]
    assert "not in the queue" in refusal(act(operator, RESULTS, "clear_flag", wins[0]))
    assert "not void" in refusal(act(operator, RESULTS, "restore", wins[1]))
    assert "void already" in done(act(operator, RESULTS, "void", *wins))[-1]
    assert Result.objects.filter(voided=True).count() == len(logged()) == 2


def test_two_operators_voiding_at_once_log_it_once(transactional_db, root, operator, player, monkeypatch):
    result = fast_win(player)
    meet_before(monkeypatch, users, "lock")
    replies = at_once(lambda: act(root, RESULTS, "void", result), lambda: act(operator, RESULTS, "void", result))
    assert sorted(reply.status_code for reply in replies) == [200, 302]
    assert len(logged()) == 1


def test_select_all_reaches_only_the_ticked_rows(operator, wins):
    ticked = {"action": "void", "index": 0, "select_across": 1, "_selected_action": [wins[0].pk]}
    assert operator.get(operator.post(RESULTS, ticked).url).context["rows"] == [(ANY, f"{RESULTS}{wins[0].pk}/change/")]


def test_a_bulk_action_returns_to_the_filtered_list(operator, wins):
    filtered = f"{RESULTS}?game=tripeaks&q=owner"
    form = operator.post(filtered, {"action": "void", "index": 0, "_selected_action": [wins[0].pk]})
    assert operator.post(form.url, {"reason": "A bot"}).url == filtered


@pytest.mark.parametrize("back", ["https://example.com/admin/", "//example.com", "/api/v1", "/admin/" + "x" * 2000])
def test_an_action_returns_only_to_the_panel(operator, player, back):
    owner = player.user
    reply = operator.post(action_url(USERS, "ban", owner) + f"&back={back}", {"reason": "Spam"})
    assert reply.url == f"{USERS}{owner.pk}/change/"


def test_ban_and_unban(operator, player, wins, anyone):
    owner = player.user
    done(act(operator, USERS, "ban", owner))
    assert ranks(anyone) == [(1, "stranger")]
    assert problem(player.get("/me")) == (401, "invalid_token")
    assert listed(operator, USERS, kind="banned") == [owner]
    assert "banned already" in refusal(act(operator, USERS, "ban", owner))
    done(act(operator, USERS, "unban", owner))
    assert ranks(anyone) == [(1, "owner"), (2, "stranger")]
    assert "not banned" in refusal(act(operator, USERS, "unban", owner))
    assert [action for _, action, _ in logged()] == ["ban", "unban"]


def test_rename(operator, player, guest, wins, anyone):
    for name, cause in [("STRANGER", "taken"), ("<b>", "letters"), ("owner", "already"), ("a\x00b", "Null")]:
        assert cause in refusal(act(operator, USERS, "rename", player.user, username=name))
    assert "guest" in refusal(act(operator, USERS, "rename", guest.user, username="named"))
    assert done(act(operator, USERS, "rename", player.user, username="polite")) == ["Renamed owner to polite."]
    assert ranks(anyone)[0] == (1, "polite")
    assert anyone.login("Polite").user == player.user
    assert len(logged()) == 1


def test_only_a_superuser_manages_staff_and_no_one_locks_themselves_out(root, operator, viewer, guest):
    assert "only a superuser" in refusal(act(operator, USERS, "ban", root.user))
    assert "only a superuser" in refusal(act(operator, USERS, "rename", viewer.user, username="other"))
    assert act(operator, USERS, "set_access", viewer.user, access="operator").status_code == 403
    with pytest.raises(PermissionDenied):
        operations.set_access(operator.user, viewer.user, access="operator", reason="Promotion")
    assert "yourself" in refusal(act(root, USERS, "ban", root.user))
    assert "your own" in refusal(act(root, USERS, "set_access", root.user, access="none"))
    assert "guest" in refusal(act(root, USERS, "set_access", guest.user, access="viewer"))
    assert logged() == []


def test_each_level_of_access_replaces_the_one_before(root, player, stranger):
    client = Client()
    client.login(username="owner", password=PASSWORD)
    pages = [USERS, action_url(USERS, "ban", stranger.user), action_url(USERS, "set_access", stranger.user)]
    for access, statuses in {
        "superuser": [200, 200, 200],
        "operator": [200, 200, 403],
        "viewer": [200, 403, 403],
        "none": [302, 302, 302],
    }.items():
        done(act(root, USERS, "set_access", player.user, access=access))
        assert [client.get(page).status_code for page in pages] == statuses
    assert len(logged()) == 4


def test_refill_queues_the_task_after_commit(operator, redis_client, django_capture_on_commit_callbacks):
    assert "valid choice" in refusal(act(operator, DEALS, "refill_pool", game="chess"))
    with django_capture_on_commit_callbacks(execute=True):
        done(act(operator, DEALS, "refill_pool", game=TRIPEAKS))
        assert redis_client.llen("celery") == 0
    [message] = redis_client.lrange("celery", 0, -1)
    assert b"solver_worker.tasks.fill_pool" in message
    assert b"tripeaks" in message
    assert logged() == [("the operator", "refill_pool", "Checked it")]


@pytest.mark.parametrize("reason", ["", " \n ", "x" * 501], ids=["empty", "blank", "long"])
def test_no_reason_no_action(operator, player, reason):
    assert refusal(act(operator, USERS, "ban", player.user, reason=reason))
    with pytest.raises(Invalid):
        operations.ban(operator.user, player.user, reason=reason)
    assert player.user.is_active
    assert logged() == []


def test_a_viewer_is_offered_no_action_and_can_run_none(viewer, player, stranger):
    rows = a_row_of_each_list(player, stranger)
    assert not operations.may_operate(viewer.user)  # which loads the viewer's permissions
    tried = set()
    for model_admin in panel._registry.values():
        page = model_admin.url("changelist")
        for operation in model_admin.operations:
            tried.add(operation.action)
            assert act(viewer, page, operation.action, rows[page]).status_code == 403
            arguments = [viewer.user, *([rows[page]] if operation.takes_rows else [])]
            with CaptureQueriesContext(connection) as queries, pytest.raises(PermissionDenied):
                operation.service(*arguments, **dict.fromkeys(operation.form.base_fields.keys() - {"confirm"}, "x"))
            assert [query["sql"] for query in queries if "SAVEPOINT" not in query["sql"]] == []
    for page, row in rows.items():
        for address in ("/admin/", page, f"{page}{row.pk}/change/"):
            reply = viewer.get(address)
            assert reply.status_code == 200
            assert "/do/" not in reply.text
    assert tried == {value for value, _ in OperatorAction._meta.get_field("action").choices}
    assert player.user.is_active
    assert logged() == []


def test_opening_a_form_changes_nothing_and_posting_needs_its_csrf_token(root, player):
    url = action_url(USERS, "ban", player.user)
    assert root.get(url + "&reason=Because").status_code == 200
    strict = Client(enforce_csrf_checks=True)
    strict.force_login(root.user)
    assert strict.post(url, {"reason": "Because"}).status_code == 403
    assert player.user.is_active


def test_not_even_a_superuser_adds_edits_or_deletes(root, operator, player, stranger):
    a_row_of_each_list(player, stranger)
    for page in LISTS:
        rows = listed(root, page)
        pk = rows[0].pk
        assert root.get(f"{page}{pk}/change/").status_code == 200
        for address in ("add/", f"{pk}/change/", f"{pk}/delete/"):
            assert root.post(page + address, {"post": "yes"}).status_code == 403
        root.post(page, {"action": "delete_selected", "_selected_action": pk, "post": "yes"})
        assert listed(root, page) == rows


def test_the_log_is_text_and_outlives_its_operator(root, operator, player):
    done(act(operator, USERS, "ban", player.user, reason="<script>alert(1)</script>"))
    operator.user.delete()
    for page in ("/admin/", LOG):
        text = root.get(page).text
        assert "&lt;script&gt;alert(1)" in text
        assert "Banned owner." in text
    assert [entry.action for entry in listed(root, LOG, q="ALERT")] == ["ban"]


@pytest.mark.parametrize("action", ["void", "restore", "clear_flag"])
@pytest.mark.parametrize("whose", ["own", "a superuser's"])
def test_only_a_superuser_judges_a_win_of_staff(root, operator, player, action, whose):
    win, owner = fast_win(player), operator.user if whose == "own" else root.user
    GameSession.objects.update(user=owner)
    Result.objects.update(user=owner, held=action != "restore", flagged=action != "restore", voided=action == "restore")
    before = Result.objects.values().get()
    for page in (QUEUE, f"{RESULTS}{win.pk}/change/", f"{SESSIONS}{win.session_id}/change/"):
        assert "/do/" not in operator.get(page).text
    assert "only a superuser" in refusal(act(operator, RESULTS, action, win))
    assert (Result.objects.values().get(), logged()) == (before, [])
    done(act(root, RESULTS, action, win))


def test_the_log_links_only_to_rows_that_are_there(operator):
    def links():
        entries = OperatorAction.objects.exclude(reason="New staff")
        pages = operator.get(LOG).text + "".join(page_of(operator, LOG, entry) for entry in entries)
        return set(re.findall(f'href="((?:{CONTESTS}|{WORDS})[^"/]+)/change/"', pages))

    times = {"opens_at": "2027-03-11T09:00", "closes_at": "2027-03-12T09:00"}
    done(act(operator, CONTESTS, "schedule_event", title="Cup", game=TRIPEAKS, deals=1, **times))
    done(act(operator, WORDS, "deny_word", word="toad"))
    [cup], [word] = listed(operator, CONTESTS), listed(operator, WORDS, q="toad")
    assert links() == {f"{CONTESTS}{cup.pk}", f"{WORDS}{word.pk}"}
    done(act(operator, CONTESTS, "cancel_event", cup))
    done(act(operator, WORDS, "allow_word", word))
    assert links() == set()
    assert "Scheduled the event “Cup”." in operator.get(LOG).text
