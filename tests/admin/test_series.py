"""Repeating an event: its calendar, the worker's part, and changing or stopping it."""

from datetime import UTC, datetime, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

import pytest
from django.db import IntegrityError, connection, transaction

from games import repeat_times
from games.models import OperatorAction
from games.models.contests import Contest
from games.models.series import EventSeries, Repeat
from games.services import events, sealed_deals, series
from tests.admin.pages import CONTESTS, LOG, SERIES, act, done, drawn_form, event, page_of, refusal, send
from tests.players import RUSSIAN_POINT, TRIPEAKS, ok
from tests.races import at_once, meet_before

BERLIN = ZoneInfo("Europe/Berlin")


@pytest.fixture(autouse=True)
def in_berlin(settings):
    settings.SOLITAIRE_TIME_ZONE = BERLIN


def local(text):
    return datetime.fromisoformat(f"2027-{text}").replace(tzinfo=BERLIN).astimezone(UTC)


def shown(moment):
    return f"{moment.astimezone(BERLIN):%m-%d %H:%M}"


def openings():
    return [shown(contest.opens_at) for contest in Contest.objects.order_by("opens_at")]


def work_at(clock, text):
    clock.move_to(local(text))
    assert events.make_repeats() is False


def repeating(every="day", opens="03-10 09:00", closes="03-10 21:00", **terms):
    return series.start(event(opens_at=local(opens), closes_at=local(closes), **terms), every)


def change(client, row, **changes):
    return send(client, drawn_form(client, SERIES, "change_series", row), **changes)


@pytest.mark.parametrize(
    ("every", "windows"),
    [
        ("day", ["03-26 09:00 03-27 09:00", "03-27 09:00 03-28 09:00", "03-28 09:00 03-29 09:00"]),
        ("week", ["10-23 18:00 10-25 06:00", "10-30 18:00 11-01 06:00", "11-06 18:00 11-08 06:00"]),
        ("day", ["03-27 02:30 03-27 03:15", "03-28 03:30 03-28 04:15", "03-29 02:30 03-29 03:15"]),
        ("month", ["01-31 10:00 02-02 10:00", "02-28 10:00 03-02 10:00", "03-31 10:00 04-02 10:00"]),
        ("month", ["01-30 10:00 01-31 10:00", "02-28 10:00 03-01 10:00", "03-30 10:00 03-31 10:00"]),
        ("month", ["01-01 00:00 02-01 00:00", "02-01 00:00 03-01 00:00", "03-01 00:00 04-01 00:00"]),
        ("month", ["02-01 00:00 02-28 23:59", "03-01 00:00 03-31 23:59", "04-01 00:00 04-30 23:59"]),
    ],
    ids=["spring", "autumn", "a skipped hour", "the 31st", "two lost days", "whole months", "to the last minute"],
)
def test_the_calendar(every, windows):
    opens, closes = windows[0][:11], windows[0][12:]
    row = EventSeries(every=every, opens_at=local(opens), closes_at=local(closes), day_of_month=int(opens[3:5]))
    found = islice(repeat_times.after(row, local("01-01 00:00") - timedelta(days=1)), 3)
    assert [f"{shown(window.opens_at)} {shown(window.closes_at)}" for window in found] == windows


def test_the_next_is_listed_and_proved_from_when_the_last_opens(operator, player, clock):
    terms = {"title": "Cup", "game": TRIPEAKS, "deals": 2, "face_up": "on", "every": "week"}
    done(act(operator, CONTESTS, "schedule_event", **terms, opens_at="2027-03-22T09:00", closes_at="2027-03-23T09:00"))
    work_at(clock, "03-22 08:59")
    assert openings() == ["03-22 09:00"]
    for _ in range(3):
        work_at(clock, "03-22 09:00")
    assert openings() == ["03-22 09:00", "03-29 09:00"]
    sealed_deals.prepare_contests(60)
    [listed] = ok(player.get("/contests?state=upcoming"))["results"]
    assert (listed["title"], listed["deals"], listed["face_up"]) == ("Cup", 2, True)
    assert Contest.objects.get(pk=listed["id"]).ready
    assert "Weekly on Monday at 09:00 Europe/Berlin" in operator.get(SERIES).text


def test_two_workers_at_once_make_one(transactional_db, clock, monkeypatch):
    repeating()
    clock.move_to(local("03-11 09:00"))
    meet_before(monkeypatch, series.setbacks, "attempt")
    at_once(events.make_repeats, events.make_repeats)
    assert openings() == ["03-10 09:00", "03-11 09:00", "03-12 09:00"]


def test_the_database_refuses_a_second_event_for_one_opening(db):
    with pytest.raises(IntegrityError, match="repeat_once"), transaction.atomic():
        Repeat.objects.create(series=repeating(), opens_at=local("03-11 09:00"), event=event())


@pytest.mark.parametrize(("back_at", "made"), [("06-01 20:00", ["06-01 09:00"]), ("06-01 21:00", [])])
def test_an_outage_leaves_no_backlog(db, clock, back_at, made):
    repeating()
    work_at(clock, back_at)
    assert openings() == ["03-10 09:00", "03-11 09:00", *made, "06-02 09:00"]


@pytest.mark.parametrize("by", ["this release", "an earlier release"])
def test_a_cancelled_repeat_is_not_made_again(operator, clock, by):
    row, upcoming = repeating(), Contest.objects.latest("opens_at")
    if by == "this release":
        done(act(operator, CONTESTS, "cancel_event", upcoming))
    else:
        with connection.cursor() as cursor:
            cursor.execute("DELETE FROM games_contest WHERE id = %s", [upcoming.pk])
        connection.check_constraints()
    done(change(operator, row, title="Renamed"))
    done(act(operator, SERIES, "stop_series", row))
    done(act(operator, SERIES, "resume_series", row))
    for moment in ("03-10 14:00", "03-11 09:30"):
        work_at(clock, moment)
    assert openings() == ["03-10 09:00", "03-12 09:00"]
    assert "<td>Cancelled</td>" in page_of(operator, SERIES, row)


def test_a_game_that_is_not_offered_makes_none_until_it_is(operator, clock, settings):
    repeating()
    settings.SOLITAIRE_GAMES, offered = [RUSSIAN_POINT], settings.SOLITAIRE_GAMES
    work_at(clock, "03-13 22:00")
    assert len(openings()) == 2
    assert "game not offered" in operator.get(SERIES).text
    settings.SOLITAIRE_GAMES = offered
    assert "overdue" in operator.get(SERIES).text
    work_at(clock, "03-13 22:00")
    assert openings()[2:] == ["03-14 09:00"]


def test_a_failing_series_holds_up_no_other(db, clock, monkeypatch, caplog):
    broken, _ = repeating(title="Broken"), repeating(opens="03-10 10:00", title="Sound")
    EventSeries.objects.filter(pk=broken.pk).update(deals=0)  # which no contest may have
    clock.move_to(local("03-11 10:00"))
    events.make_repeats()
    assert [Contest.objects.filter(title=title).count() for title in ("Broken", "Sound")] == [2, 3]
    assert f"series {broken.pk}" in caplog.text


def test_the_worker_is_told_of_more(db, clock, monkeypatch):
    repeating(), repeating()
    monkeypatch.setattr(series, "SERIES_AT_ONCE", 1)
    clock.move_to(local("03-11 09:00"))
    assert [events.make_repeats() for _ in range(3)] == [True, True, False]
    assert openings().count("03-12 09:00") == 2


def test_a_past_event_is_repeated_once_at_its_planned_length(operator, clock):
    first = event(opens_at=local("03-10 09:00"), closes_at=local("03-12 09:00"))
    done(act(operator, CONTESTS, "close_event", first))
    clock.move_to(local("03-18 09:00"))
    done(act(operator, CONTESTS, "repeat_event", first, every="week"))
    assert openings() == ["03-10 09:00", "03-24 09:00"]
    upcoming = Contest.objects.latest("opens_at")
    assert shown(upcoming.closes_at) == "03-26 09:00"
    for row in (first, upcoming):
        assert "already" in refusal(act(operator, CONTESTS, "repeat_event", row, every="day"))


def test_editing_one_event_leaves_the_later_ones(operator, clock):
    repeating()
    form = drawn_form(operator, CONTESTS, "edit_event", Contest.objects.latest("opens_at"))
    assert "This changes this one event." in operator.get(form.url).text
    done(send(operator, form, title="Special", opens_at="2027-03-11T11:00"))
    work_at(clock, "03-11 12:00")
    assert openings() == ["03-10 09:00", "03-11 11:00", "03-12 09:00"]
    assert Contest.objects.latest("opens_at").title == "Spring Cup"


def test_a_change_reaches_the_upcoming_event_and_the_later_ones(operator, clock):
    row = repeating()
    sealed_deals.prepare_contests(60)
    times = {"opens_at": "2027-03-13T18:00", "closes_at": "2027-03-14T18:00"}
    done(change(operator, row, title="Weekend", game=RUSSIAN_POINT, every="week", **times))
    for moment in ("03-11 09:00", "03-13 18:00"):
        work_at(clock, moment)
    assert openings() == ["03-10 09:00", "03-13 18:00", "03-20 18:00"]
    later = ("Weekend", RUSSIAN_POINT, False)
    made = Contest.objects.order_by("opens_at").values_list("title", "game", "ready")
    assert list(made) == [("Spring Cup", TRIPEAKS, True), later, later]
    assert "future" in refusal(change(operator, row, opens_at="2027-03-13T17:00"))
    assert refusal(change(operator, row)) == "Nothing was changed."


def test_a_new_hour_in_a_short_month_keeps_the_31st(operator, clock):
    row = repeating("month", "03-31 09:00", "03-31 21:00")
    clock.move_to(local("03-31 09:00"))
    events.make_repeats()
    operator.force_login(operator.user)
    done(change(operator, row, opens_at="2027-04-30T10:00"))
    work_at(clock, "04-30 10:00")
    assert openings() == ["03-31 09:00", "04-30 10:00", "05-31 10:00"]


@pytest.mark.parametrize(("fields", "left"), [({}, ["03-11 09:00"]), ({"cancel_upcoming": "on"}, [])])
def test_stopping_and_resuming(operator, clock, fields, left):
    row = repeating()
    done(act(operator, SERIES, "stop_series", row, **fields))
    assert "already" in refusal(act(operator, SERIES, "stop_series", row))
    work_at(clock, "03-15 10:00")
    assert openings() == ["03-10 09:00", *left]
    done(act(operator, SERIES, "resume_series", row))
    work_at(clock, "03-15 10:00")
    assert openings() == ["03-10 09:00", *left, "03-16 09:00"]


def test_the_log_links_to_a_series_in_a_way_that_an_earlier_release_passes_over(operator):
    row = repeating()
    done(act(operator, SERIES, "stop_series", row))
    assert f'href="{SERIES}{row.pk}/change/"' in operator.get(LOG).text
    assert "Stopped repeating" in page_of(operator, SERIES, row)
    assert ":" not in OperatorAction.objects.latest("pk").subject


def test_an_earlier_opening_that_is_set_while_stopped_is_made_on_resuming(operator, clock):
    clock.move_to(local("03-01 12:00"))
    row = repeating("week", opens="03-09 09:00", closes="03-09 21:00")
    done(act(operator, SERIES, "stop_series", row, cancel_upcoming="on"))
    done(change(operator, row, opens_at="2027-03-04T09:00", closes_at="2027-03-04T21:00"))
    done(act(operator, SERIES, "resume_series", row))
    assert openings() == ["03-04 09:00"]
    work_at(clock, "03-04 10:00")
    assert openings() == ["03-04 09:00", "03-11 09:00"]


def test_one_event_cannot_be_moved_so_early_that_its_series_has_a_gap(operator, clock):
    clock.move_to(local("03-01 12:00"))
    repeating("week", opens="06-09 09:00", closes="06-09 21:00")

    def open_at(moment):
        return send(operator, drawn_form(operator, CONTESTS, "edit_event", Contest.objects.get()), opens_at=moment)

    assert "Change repeats" in refusal(open_at("2027-03-09T09:00"))
    done(open_at("2027-06-03T09:00"))
    assert openings() == ["06-03 09:00"]
