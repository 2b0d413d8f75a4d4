"""Editing an event, and closing it early."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from games.models import GameSession, OperatorAction
from games.models.contests import Contest, ContestDeal, ContestEntry
from games.services import deals, sealed_deals
from tests.admin.pages import (
    CONTESTS,
    act,
    action_url,
    done,
    drawn_form,
    event,
    fast_win,
    logged,
    page_of,
    refusal,
    send,
)
from tests.players import RUSSIAN_POINT, TRIPEAKS, ok

NEW = {"title": "Cup", "game": TRIPEAKS, "deals": 1, "opens_at": "2027-03-11T09:00", "closes_at": "2027-04-01T09:00"}


def utc(*parts):
    return datetime(*parts, tzinfo=UTC)


def edit(client, contest, **changes):
    return send(client, drawn_form(client, CONTESTS, "edit_event", contest), **changes)


def numbers():
    return set(ContestDeal.objects.values_list("number", flat=True))


@pytest.fixture
def cup(db):
    contest = event()
    sealed_deals.prepare_contests(60)
    return contest


@pytest.fixture
def entered(cup, player):
    return player.start(TRIPEAKS, contest=str(cup.pk))


def test_the_form_is_in_the_services_time_zone(operator, settings):
    settings.SOLITAIRE_TIME_ZONE = ZoneInfo("Europe/Berlin")
    page = operator.get(action_url(CONTESTS, "schedule_event")).text
    assert "Europe/Berlin time, where it is now 2027-03-10 13:00." in page
    assert 'value="2027-03-10T14:00"' in page
    assert "skip" in refusal(act(operator, CONTESTS, "schedule_event", **NEW | {"closes_at": "2027-03-28T02:30"}))
    done(act(operator, CONTESTS, "schedule_event", **NEW))
    contest = Contest.objects.get()
    assert (contest.opens_at, contest.closes_at) == (utc(2027, 3, 11, 8), utc(2027, 4, 1, 7))
    assert "2027-03-11 09:00 to 2027-04-01 09:00 Europe/Berlin" in page_of(operator, CONTESTS, contest)
    for typed, hour in {"2027-10-31T02:30": 0, "2027-10-31 02:30+01:00": 1}.items():  # it is 02:30 twice
        done(edit(operator, contest, closes_at=typed))
        assert Contest.objects.get().closes_at == utc(2027, 10, 31, hour, 30)


def test_an_opening_in_the_past_asks_first(operator):
    past = NEW | {"opens_at": "2026-04-11T09:00"}
    assert 'name="confirm"' not in operator.get(action_url(CONTESTS, "schedule_event")).text
    asked = act(operator, CONTESTS, "schedule_event", **past)
    assert "That was 10\xa0months" in refusal(asked)
    assert 'name="confirm"' in asked.text
    assert not Contest.objects.exists()
    done(act(operator, CONTESTS, "schedule_event", **past, confirm="on"))
    contest = Contest.objects.get()
    done(edit(operator, contest, title="Not asked again"))
    assert "That was" in refusal(edit(operator, contest, opens_at="2027-01-01T00:00"))
    done(edit(operator, contest, opens_at="2027-01-01T00:00", confirm="on"))


def test_a_title_is_edited_at_any_time_and_nothing_else_moves(operator, player, clock):
    clock.shift(1.5)  # the form has no seconds
    contest = event()
    sealed_deals.prepare_contests(60)
    before = numbers()
    for title in ("Before", "Entered", "Closed"):
        done(edit(operator, contest, title=f" {title}  Cup"))
        assert ok(player.get(f"/contests/{contest.pk}"))["title"] == f"{title} Cup"
        if title == "Before":
            player.start(TRIPEAKS, contest=str(contest.pk))
        else:
            clock.shift(timedelta(days=1))
    now = Contest.objects.get()
    assert (now.opens_at, now.closes_at, numbers()) == (contest.opens_at, contest.closes_at, before)
    assert OperatorAction.objects.latest("pk").summary.endswith("title from “Entered Cup” to “Closed Cup”.")
    assert refusal(edit(operator, contest)) == "Nothing was changed."


@pytest.mark.parametrize("change", [{"game": RUSSIAN_POINT}, {"deals": 2}, {"difficulty": "easy"}, {"face_up": "on"}])
def test_new_terms_get_fresh_deals(operator, cup, player, change):
    old = numbers()
    done(edit(operator, cup, **change))
    assert not Contest.objects.get().ready
    sealed_deals.prepare_contests(60)
    assert len(numbers() - old) == len(numbers()) == change.get("deals", 1)
    session = player.start(change.get("game", TRIPEAKS), contest=str(cup.pk))
    assert session["face_up"] == ("face_up" in change)


def test_deals_that_were_proved_during_an_edit_are_dropped(operator, monkeypatch):
    contest, prove = event(), deals.sealed_proof

    def prove_slowly(*arguments):
        done(edit(operator, contest, game=RUSSIAN_POINT))
        return prove(*arguments)

    monkeypatch.setattr(deals, "sealed_proof", prove_slowly)
    assert not sealed_deals.prepare(contest, 60)
    assert (numbers(), Contest.objects.get().ready) == (set(), False)


@pytest.mark.parametrize(
    "change",
    [
        {"game": RUSSIAN_POINT},
        {"deals": 2},
        {"difficulty": "easy"},
        {"face_up": "on"},
        {"opens_at": "2027-03-10T15:00"},
    ],
)
def test_an_entry_fixes_the_terms_even_of_a_form_that_is_open(operator, cup, player, change):
    form, old = drawn_form(operator, CONTESTS, "edit_event", cup), numbers()
    player.start(TRIPEAKS, contest=str(cup.pk))
    assert "Someone has entered" in refusal(send(operator, form, **change))
    assert change.keys().isdisjoint(drawn_form(operator, CONTESTS, "edit_event", cup).values)
    assert (numbers(), logged()) == (old, [])


def test_a_stale_form_does_not_undo_anothers_edit(root, operator, cup):
    form = drawn_form(operator, CONTESTS, "edit_event", cup)
    done(edit(root, cup, closes_at="2027-03-20T12:00", face_up="on"))
    done(send(operator, form, title="Easter Cup"))
    now = Contest.objects.get()
    assert (now.title, now.closes_at, now.face_up) == ("Easter Cup", utc(2027, 3, 20, 12), True)


@pytest.mark.parametrize("close", [utc(2027, 3, 10, 18), utc(2027, 3, 15, 12)], ids=["earlier", "later"])
def test_a_game_is_sealed_until_the_new_close(operator, cup, entered, player, clock, close):
    done(edit(operator, cup, closes_at=f"{close:%Y-%m-%dT%H:%M}"))
    assert ContestEntry.objects.get().closes_at == GameSession.objects.get().contest_closes_at == close
    clock.move_to(close - timedelta(seconds=1))
    assert player.read(entered, "")["number"] is None
    clock.move_to(close)
    assert {player.read(entered, "")["number"]} == numbers()


@pytest.mark.parametrize(("seconds_left", "cause"), [(59, "within a minute"), (0, "has closed")])
def test_an_event_whose_numbers_may_be_out_never_reopens(operator, cup, entered, clock, seconds_left, cause):
    form = drawn_form(operator, CONTESTS, "edit_event", cup)
    clock.move_to(cup.closes_at - timedelta(seconds=seconds_left))
    assert cause in refusal(send(operator, form, closes_at="2027-03-20T12:00"))
    assert Contest.objects.get().closes_at == GameSession.objects.get().contest_closes_at == cup.closes_at


@pytest.mark.parametrize("close", ["2027-03-10T11:00", "2028-06-01T00:00", "9999-12-31T23:59", "soon", ""])
def test_a_wrong_close_is_refused_at_its_field(operator, cup, entered, close):
    assert list(edit(operator, cup, closes_at=close).context["form"].errors) == ["closes_at"]
    assert GameSession.objects.get().contest_closes_at == cup.closes_at


def test_a_viewer_moves_no_copy_of_the_close(operator, viewer, cup, entered):
    form = drawn_form(operator, CONTESTS, "edit_event", cup)
    assert send(viewer, form, closes_at="2027-03-20T12:00").status_code == 403
    assert GameSession.objects.get().contest_closes_at == cup.closes_at


def test_an_event_of_a_hidden_game_keeps_it_through_an_edit(operator, cup):
    Contest.objects.update(game="retired")
    done(edit(operator, cup, title="Old Cup"))
    assert Contest.objects.values_list("game", "title").get() == ("retired", "Old Cup")


def test_closing_early_keeps_the_board_and_lets_no_one_in(operator, cup, player, stranger, clock):
    fast_win(player, contest=str(cup.pk))
    clock.shift(60)
    done(act(operator, CONTESTS, "close_event", cup))
    assert ok(player.get(f"/contests/{cup.pk}"))["state"] == "closed"
    assert stranger.post("/sessions", game=TRIPEAKS, contest=str(cup.pk)).json()["code"] == "contest_closed"
    page = page_of(operator, CONTESTS, cup)
    for part in ("Closed early", "1 on the board", "was to close at 2027-03-11 12:00 UTC", *map(str, numbers())):
        assert part in page
    assert "closed already" in refusal(act(operator, CONTESTS, "close_event", cup))
    assert "has closed" in refusal(edit(operator, cup, closes_at="2027-03-20T12:00"))


def test_an_upcoming_event_is_cancelled_and_not_closed(operator):
    assert "Cancel it" in refusal(act(operator, CONTESTS, "close_event", event(opens_at=utc(2027, 3, 11))))


@pytest.mark.parametrize("action", ["edit_event", "close_event", "repeat_event"])
def test_a_challenge_is_no_event(operator, player, action):
    challenge = Contest.objects.get(pk=ok(player.post("/contests", game=TRIPEAKS), 201)["id"])
    assert f"do/{action}/" not in page_of(operator, CONTESTS, challenge)
    assert "challenge" in refusal(act(operator, CONTESTS, action, challenge, **NEW, every="day"))
    assert ContestEntry.objects.get().closes_at == challenge.closes_at
