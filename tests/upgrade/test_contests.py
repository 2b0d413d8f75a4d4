"""Contests that the last release stored."""

from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from games.models import FeedEvent
from games.models.contests import ContestEntry
from games.services import closing, progress
from tests.players import ok


@pytest.fixture(scope="module")
def folder():
    return Path(__file__).parent / "format-2"


def test_each_entry_has_the_status_that_its_games_give(release):
    entries = list(ContestEntry.objects.select_related("contest", "user"))
    assert [one.status for one in entries] == [progress.status_by_rounds(one.contest, [one.user]) for one in entries]
    assert {one.status for one in entries} == {"playing", "finished"}


def test_only_a_contest_that_was_open_at_the_upgrade_is_news_at_its_close(release):
    # The database was migrated by the real clock, when all had closed. This does it again at the recorded time.
    fill = import_module("games.migrations.0020_fill_entries_and_boards").fill
    fill(apps, SimpleNamespace(connection=connection))
    release.clock.shift(30 * 24 * 3600)
    closing.work_off(60)
    told = {event.details["contest"]["id"] for event in FeedEvent.objects.filter(type="contest_closed")}
    shown = {one["id"] for one in ok(release.players["cy"].get("/me/home"))["contests"]}
    assert {release.event} <= shown <= told
    assert release.open_challenge in told
    assert release.closed_challenge not in told
