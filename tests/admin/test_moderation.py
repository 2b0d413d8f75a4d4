"""Guests' display names, and challenges' titles."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Report, User
from accounts.services import purge, reports
from games.models import GameSession, OperatorAction
from games.models.contests import Contest, ContestEntry, Invitation
from tests.admin.pages import (
    CONTESTS,
    LOG,
    REPORTS,
    RESULTS,
    SESSIONS,
    USERS,
    act,
    done,
    event,
    fast_win,
    listed,
    page_of,
    refusal,
    report,
)
from tests.players import TRIPEAKS, ok

TITLE = "<b>Rude</b> Cup"


@pytest.fixture
def named(guest):
    ok(guest.patch("/me", display_name="RudeDude"))
    return guest


def whole_log():
    return " ".join(f"{entry.summary} {entry.reason}" for entry in OperatorAction.objects.all())


def challenge(maker, title=TITLE, **columns):
    window = {"opens_at": timezone.now(), "closes_at": timezone.now() + timedelta(days=1)}
    return Contest.objects.create(game=TRIPEAKS, maker=maker, title=title, **window, **columns)


def test_a_guest_is_found_and_shown_by_its_display_name(operator, named, player):
    win = fast_win(named, deal="winnable")
    challenge(named.user)
    report(named, player)
    report(player, named)
    done(act(operator, RESULTS, "void", win))
    for text in ("rude", "DUDE", named.user.username):
        assert listed(operator, USERS, q=text) == [named.user]
    assert listed(operator, SESSIONS, q="rudedude") == [win.session]
    assert listed(operator, SESSIONS, q="rude") == []
    shown = f"RudeDude ({named.user.username})"
    for page in (USERS, SESSIONS, RESULTS, REPORTS, CONTESTS, LOG):
        assert shown in operator.get(page).text, page
    for user in (named.user, player.user):
        assert shown in page_of(operator, USERS, user)


@pytest.mark.parametrize("page", [USERS, REPORTS])
def test_a_removed_display_name_closes_the_reports_and_is_not_taken_back(operator, named, player, page):
    report(player, named)
    assert "do/remove_display_name/" in page_of(operator, page, named.user)
    done(act(operator, page, "remove_display_name", named.user))
    assert ok(named.get("/me"))["display_name"] is None
    assert Report.objects.get().outcome == "display name removed"
    assert named.patch("/me", display_name="rude dude").status_code == 400
    assert listed(operator, USERS, q="dude") == [named.user]
    assert "no display name" in refusal(act(operator, USERS, "remove_display_name", named.user))


@pytest.mark.parametrize("first", ["ban", "remove_display_name"])
def test_a_deletion_takes_a_display_name_out_of_the_log(operator, named, first):
    user = named.user
    done(act(operator, USERS, first, user))
    assert "RudeDude" in whole_log()
    done(act(operator, USERS, "delete_account", user, reason="rudedude asked", confirm="on"))
    assert "rudedude" not in whole_log().lower()


def test_so_does_the_purge_of_an_idle_guest(operator, named, clock):
    done(act(operator, USERS, "remove_display_name", named.user))
    clock.shift(timedelta(days=4000))
    purge.purge()
    assert not User.objects.filter(is_guest=True).exists()
    assert "RudeDude" not in whole_log()


def test_a_reported_title_leads_to_its_challenge_and_stays_text(operator, player, stranger):
    rude = challenge(player.user)
    challenge(player.user, "Kind Cup")
    challenge(stranger.user)
    reports.report(stranger.user, player.user.player_id, "Look", title=TITLE)
    pages = [operator.get(REPORTS).text, page_of(operator, USERS, player.user), page_of(operator, CONTESTS, rude)]
    for text in (*pages, operator.get(CONTESTS).text):
        assert "&lt;b&gt;Rude&lt;/b&gt; Cup" in text
        assert TITLE not in text
    assert f"{CONTESTS}?player={player.user.pk}&amp;q=%3Cb%3ERude%3C%2Fb%3E%20Cup" in pages[1]
    assert listed(operator, CONTESTS, player=player.user.pk, q=TITLE) == [rude]
    assert len(listed(operator, CONTESTS, player=player.user.pk)) == 2


def test_a_title_neither_passes_for_an_events_nor_turns_the_text_around_it(operator, player):
    row = challenge(player.user, "\u2069\u202eSpring Cup")
    heading = operator.get(f"{CONTESTS}{row.pk}/change/").context["title"]
    assert heading == "Challenge by owner: “\u2068Spring Cup\u2069”"


def test_a_challenges_page_says_who_is_invited(viewer, player, stranger, named):
    row = challenge(player.user, by_invitation=True)
    ContestEntry.objects.create(contest=row, user=player.user, closes_at=row.closes_at)
    for invited, status in ((stranger, "declined"), (named, "invited")):
        Invitation.objects.create(
            contest=row, user=invited.user, status=status, delivered=True, closes_at=row.closes_at
        )
    players = viewer.get(f"{CONTESTS}{row.pk}/change/").context["players"]
    for (link, status), expected in zip(
        players, ["owner Playing", "stranger Declined", "RudeDude Invited"], strict=True
    ):
        assert expected.split()[0] in link
        assert status == expected.split()[1]


def test_a_title_is_removed_from_its_rematches_and_its_reports_are_closed(operator, player, stranger, guest):
    first = challenge(player.user)
    second = challenge(stranger.user, rematch_of=first.pk, title_from=player.user)
    challenge(None, rematch_of=second.pk)
    challenge(player.user, rematch_of=first.pk)
    unrelated = challenge(guest.user)
    reports.report(stranger.user, player.user.player_id, "The title", title=TITLE)
    report(guest, player, "Cheats")
    done(act(operator, CONTESTS, "remove_title", second))
    assert list(Contest.objects.exclude(title="")) == [unrelated]
    assert dict(Report.objects.values_list("reason", "outcome")) == {"The title": "title removed", "Cheats": ""}
    assert "no title" in refusal(act(operator, CONTESTS, "remove_title", first))
    done(act(operator, USERS, "delete_account", player.user, confirm="on"))
    assert "Rude" not in whole_log()  # the entry was about its author, and not the rematch's maker


def test_a_deletion_takes_a_removed_title_out_of_the_log(operator, player):
    done(act(operator, CONTESTS, "remove_title", challenge(player.user)))
    assert TITLE in whole_log()
    done(act(operator, USERS, "delete_account", player.user, confirm="on"))
    assert TITLE not in whole_log()


def test_an_events_title_is_not_removed_nor_a_superusers_by_an_operator(root, operator):
    assert "event" in refusal(act(operator, CONTESTS, "remove_title", event()))
    assert "staff" in refusal(act(operator, CONTESTS, "remove_title", challenge(root.user)))
    assert not Contest.objects.filter(title="").exists()


def test_a_practice_game_is_labelled(operator, player, stranger):
    practice, real = fast_win(player), fast_win(stranger)
    GameSession.objects.filter(pk=practice.session_id).update(practice=True)
    for page in (SESSIONS, RESULTS):
        assert operator.get(page).text.count("Practice, daily of 2027-03-10") == 1
    assert listed(operator, SESSIONS, deal="practice") == [practice.session]
    assert listed(operator, SESSIONS, deal="daily") == [real.session]
