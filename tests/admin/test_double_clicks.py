"""A form that is sent twice acts once, and says that it did."""

import pytest

from games.admin.actions import Operation
from games.models import DailyDeal, OperatorAction, ServiceKey
from tests.admin.conftest import signed_in
from tests.admin.pages import (
    CONTESTS,
    DAILIES,
    DEALS,
    KEYS,
    QUEUE,
    REPORTS,
    RESULTS,
    SERIES,
    USERS,
    WORDS,
    a_row_of_each_list,
    act,
    action_url,
    daily,
    fast_win,
    logged,
    refusal,
)
from tests.players import TRIPEAKS
from tests.races import at_once, meet_before

EVENT = {"title": "Cup", "game": TRIPEAKS, "deals": 1, "opens_at": "2027-03-11T09:00", "closes_at": "2027-03-12T09:00"}
FORMS = [
    (RESULTS, "void", {}),
    (QUEUE, "void", {}),
    (QUEUE, "clear_flag", {}),
    (USERS, "ban", {"days": 7}),
    (USERS, "rename", {"username": "polite"}),
    (USERS, "send_reset_link", {}),
    (USERS, "delete_account", {"confirm": "on"}),
    (REPORTS, "close_reports", {}),
    (DAILIES, "replace_daily", {}),
    (DEALS, "refill_pool", {"game": TRIPEAKS}),
    (CONTESTS, "schedule_event", EVENT),
    (CONTESTS, "cancel_event", {}),
    (CONTESTS, "edit_event", EVENT | {"opens_at": "2027-03-10T12:00"}),
    (CONTESTS, "close_event", {}),
    (CONTESTS, "repeat_event", {"every": "day"}),
    (SERIES, "change_series", EVENT | {"every": "day"}),
    (SERIES, "stop_series", {}),
    (WORDS, "deny_word", {"word": "nasty"}),
    (WORDS, "allow_word", {}),
]


def said(client, reply):
    assert reply.status_code == 302, refusal(reply)
    return [(message.level_tag, str(message)) for message in client.get(reply.url).context["messages"]]


@pytest.mark.parametrize(("page", "action", "fields"), FORMS, ids=[action for _, action, _ in FORMS])
def test_the_second_click_reports_the_first(root, player, stranger, page, action, fields):
    url = action_url(page, action, a_row_of_each_list(player, stranger)[page])
    form = {"form_id": root.get(url).context["form_id"], "reason": "Checked it", **fields}
    first, second = root.post(url, form), root.post(url, form)
    assert first.url == second.url
    assert [level for level, _ in said(root, second)] == ["success"]
    assert logged() == [("root", action, "Checked it")]


@pytest.mark.parametrize("action", ["void", "replace_daily"])
def test_two_clicks_that_overlap(transactional_db, root, player, monkeypatch, action):
    page, row = (QUEUE, fast_win(player)) if action == "void" else (DAILIES, daily(1))
    meet_before(monkeypatch, Operation, "_once")
    clients = [root, signed_in(root.user)]
    replies = at_once(*(lambda client=client: act(client, page, action, row, form_id="1") for client in clients))
    first, second = map(said, clients, replies)
    assert first == second == [("success", OperatorAction.objects.get().summary)]


def test_a_new_form_or_other_values_act_again(root):
    deal, numbers = daily(1), set()
    for form_id, reason in [("1", "Leaked"), ("1", "Leaked"), ("2", "Leaked"), ("2", "Leaked again")]:
        act(root, DAILIES, "replace_daily", deal, form_id=form_id, reason=reason)
        numbers.add(DailyDeal.objects.get().number)
    assert len(numbers) == len(logged()) == 3


def test_a_key_is_made_once_and_its_secret_is_not_shown_again(root):
    secret = act(root, KEYS, "create_key", name="Push", form_id="1").context["secret"]
    again = root.get(act(root, KEYS, "create_key", name="Push", form_id="1").url).text
    assert "cannot be shown again" in again
    assert secret not in again
    assert ServiceKey.objects.count() == 1
