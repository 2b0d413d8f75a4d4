import os
from contextlib import nullcontext
from copy import copy
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from games import counting
from games.selectors import contest_players
from games.services import closing, contest_data, tallies
from tests.machine.friends import Friends
from tests.machine.machine import Service

pytestmark = pytest.mark.django_db
SEED, RUNS = int(os.environ.get("MACHINE_SEED", 1)), int(os.environ.get("MACHINE_RUNS", 12))


@pytest.fixture(autouse=True)
def _tokens_outlast_any_run(settings):
    settings.SOLITAIRE_TOKEN_IDLE = timedelta(days=3660)


def run(machine, runs, *, shrink=False):
    chosen = settings(
        max_examples=runs,
        stateful_step_count=40,
        deadline=None,
        database=None,
        phases=[Phase.generate, Phase.shrink] if shrink else [Phase.generate],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(SEED)(lambda: machine()), settings=chosen)


@pytest.mark.parametrize("machine", [Service, Friends])
def test_boards_statistics_and_the_feed_equal_a_plain_recount(machine):
    run(machine, RUNS, shrink="MACHINE_SHRINK" in os.environ)


def a_look_counts_as_play(monkeypatch):
    monkeypatch.setattr(counting, "is_untouched", lambda attempt: False)


def a_closed_contest_is_merged_like_an_open_one(monkeypatch):
    def merge_each_round(entries):
        for attempts in contest_data.by_round(attempt for entry in entries for attempt in entry):
            counting.merge_open_round(attempts)

    monkeypatch.setattr(contest_data, "keep_best_entry", merge_each_round)


def streaks_go_by_arrival(monkeypatch):
    add = tallies.add

    def add_as_the_last(user, session, win):
        latest = copy(session)
        latest.updated_at, latest.offline = timezone.now(), False
        add(user, latest, win)

    monkeypatch.setattr(tallies, "add", add_as_the_last)


def a_merge_keeps_its_changes_from_the_feed(monkeypatch):
    monkeypatch.setattr(contest_data, "feed_results", SimpleNamespace(watching=nullcontext))


def a_ban_closes_nothing(monkeypatch):
    monkeypatch.setattr(closing, "look_again", lambda contests: None)


def an_invitation_is_not_awaited(monkeypatch):
    monkeypatch.setattr(
        contest_players, "is_anyone_awaited", lambda contest: contest.entries.filter(status="playing").exists()
    )


@pytest.mark.parametrize(
    ("machine", "fault"),
    [
        (Service, a_look_counts_as_play),
        (Service, a_closed_contest_is_merged_like_an_open_one),
        (Service, streaks_go_by_arrival),
        (Service, a_merge_keeps_its_changes_from_the_feed),
        (Friends, a_ban_closes_nothing),
        (Friends, an_invitation_is_not_awaited),
    ],
)
def test_it_finds_a_fault_that_is_put_in(monkeypatch, machine, fault):
    fault(monkeypatch)
    with pytest.raises(AssertionError):
        run(machine, 60)
