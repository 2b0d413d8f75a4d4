"""The queue of reports, and the deny-list."""

import pytest

from accounts.models import DeniedWord, Report
from tests.admin.pages import (
    REPORTS,
    USERS,
    WORDS,
    act,
    action_url,
    done,
    fast_win,
    listed,
    logged,
    page_of,
    refusal,
    report,
)
from tests.players import PASSWORD, Player


def test_reports_are_merged_by_player_and_the_most_reported_come_first(operator, player, stranger, guest):
    report(stranger, player, "Cheats")
    report(guest, player, "<b>Rude</b> name")
    report(player, stranger)
    assert [(row.username, row.open_reports) for row in listed(operator, REPORTS)] == [("owner", 2), ("stranger", 1)]
    assert [row.username for row in listed(operator, REPORTS, q="str")] == ["stranger"]
    assert "2 players are reported." in operator.get("/admin/").text
    page = page_of(operator, REPORTS, player.user)
    for part in ("Cheats", "&lt;b&gt;Rude", guest.user.username, "No games played"):
        assert part in page
    for action in ("close_reports", "rename", "void_all", "ban"):
        assert action_url(REPORTS, action, player.user) in page


@pytest.mark.parametrize(
    ("action", "outcome"),
    {"close_reports": "dismissed", "rename": "renamed", "void_all": "results voided", "ban": "banned"}.items(),
)
def test_each_action_closes_that_players_reports(operator, player, stranger, action, outcome):
    owner = fast_win(player).user
    report(stranger, player)
    report(player, stranger)
    assert act(operator, REPORTS, action, owner, username="polite").url == REPORTS
    assert listed(operator, REPORTS) == [stranger.user]
    assert Report.objects.get(player=owner).outcome == outcome
    assert logged() == [("the operator", action, "Checked it")]
    assert operator.get(f"{REPORTS}{owner.pk}/change/").url == f"{USERS}{owner.pk}/change/"


@pytest.mark.parametrize(
    ("action", "outcome"), {"rename": "renamed", "void_all": "results voided", "ban": "banned"}.items()
)
def test_so_does_the_same_action_on_the_page_of_users(operator, player, stranger, action, outcome):
    report(stranger, player)
    done(act(operator, USERS, action, fast_win(player).user, username="polite"))
    assert (listed(operator, REPORTS), Report.objects.get().outcome) == ([], outcome)


def test_a_refused_action_leaves_the_reports_open(operator, player, stranger):
    report(stranger, player)
    assert "taken" in refusal(act(operator, REPORTS, "rename", player.user, username="stranger"))
    assert listed(operator, REPORTS) == [player.user]


def test_a_new_report_reopens_the_case_and_counts_alone(operator, player, stranger):
    report(stranger, player)
    done(act(operator, REPORTS, "close_reports", player.user))
    report(stranger, player, "Again")
    assert [row.open_reports for row in listed(operator, REPORTS)] == [1]
    assert "1 open, of 2" in page_of(operator, REPORTS, player.user)


def test_an_operator_does_not_dismiss_reports_about_themselves(operator, player):
    report(player, operator)
    assert "about you" in refusal(act(operator, REPORTS, "close_reports", operator.user))


def registers(name):
    return Player().post("/auth/register", username=name, password=PASSWORD).status_code == 201


def test_a_denied_word_refuses_new_names_until_it_is_removed(operator):
    done(act(operator, WORDS, "deny_word", word=" Toad "))
    assert [registers(name) for name in ("Big TOAD", "Big T\u043ead", "Toadstool")] == [False, False, True]
    assert refusal(act(operator, WORDS, "deny_word", word="toad"))
    [word] = listed(operator, WORDS, q="TOA")
    assert act(operator, WORDS, "allow_word", word).url == WORDS
    assert registers("Big Toad")
    assert [action for _, action, _ in logged()] == ["deny_word", "allow_word"]


def test_a_word_can_be_denied_inside_longer_ones(operator):
    done(act(operator, WORDS, "deny_word", word="toad", anywhere="on"))
    assert not registers("Toadstool")


@pytest.mark.parametrize("word", ["", "...", "a\x00b", "x" * 31])
def test_what_is_no_word_is_refused(operator, word):
    before = DeniedWord.objects.count()
    assert refusal(act(operator, WORDS, "deny_word", word=word))
    assert DeniedWord.objects.count() == before
