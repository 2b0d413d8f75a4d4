"""What the second release stored wrongly is put right by the worker, and nothing else changes."""

import re
from datetime import timedelta
from pathlib import Path

import pytest

from games.models import FeedEvent, GameSession, Result, Standing, Tally
from games.models.contests import Contest
from games.models.recounts import Recount, Repair
from games.services import contests, repairs, results
from tests.players import ok
from tests.upgrade.steps import places, tripeaks_stats


@pytest.fixture(scope="module")
def folder():
    return Path(__file__).parent / "format-2"


def repair():
    assert not repairs.work_off(600)
    assert not Repair.objects.exists()
    assert not Recount.objects.exists()


def streaks(release, case):
    row = tripeaks_stats(release.players[case])
    return row["current_streak"], row["best_streak"]


def why_not(release, case, game="win"):
    return ok(release.players[case].get(f"/sessions/{release.faults[case][game]}"))["result"]["why_not"]


def board(release, case):
    return places(release.players[case], {"id": release.faults[case]["contest"]})


def test_streaks_go_by_the_order_of_play_and_no_best_is_lowered(release):
    cases = ("late", "inflated", "floor")
    assert [streaks(release, case) for case in cases] == [(0, 2), (0, 2), (1, 2)]
    repair()
    assert [streaks(release, case) for case in cases] == [(2, 2), (1, 2), (1, 2)]


@pytest.mark.parametrize("repaired", [False, True])
def test_a_merges_best_streak_outlasts_a_rebuild(release, repaired):
    if repaired:
        repair()
    for voided in (True, False):
        results.set_voided(release.players["floor"].user.results.earliest("pk"), voided=voided)
    assert streaks(release, "floor") == (1, 2)


@pytest.mark.parametrize("case", ["opened", "opened_closed"])
def test_a_win_that_an_opened_round_spoilt_counts_again(release, case):
    assert (why_not(release, case), board(release, case)) == ("seen_before", [("rival", 1), (case, 0)])
    repair()
    assert (why_not(release, case), board(release, case)) == (None, [(case, 1), ("rival", 1)])
    (mine,) = ok(release.players[case].get(f"/contests/{release.faults[case]['contest']}"))["rounds"]
    assert (mine["session"], mine["ranked"]) == (release.faults[case]["win"], True)


def test_a_spoilt_win_that_would_have_been_held_is_held(release):
    GameSession.objects.filter(pk=release.faults["opened"]["win"]).update(unshown_plays=20)
    repair()
    assert (why_not(release, "opened"), board(release, "opened")) == ("held", [("rival", 1), ("opened", 0)])
    told = FeedEvent.objects.get(details__result__session_id=release.faults["opened"]["win"])
    assert (told.type, told.details["result"]["why_not"]) == ("result_changed", "held")


def test_a_closed_board_gets_its_order_back(release):
    assert board(release, "summed") == [("summed", 2), ("rival", 1)]
    repair()
    assert board(release, "summed") == [("rival", 1), ("summed", 1)]
    assert why_not(release, "summed") is why_not(release, "summed", "guest_win") is None


def test_only_the_guests_win_of_a_packed_deal_is_unranked(release):
    repair()
    assert (why_not(release, "packed"), why_not(release, "packed_later")) == ("seen_before", None)
    assert not release.players["packed"].user.standings.exists()


def test_what_only_the_feed_could_tell_is_left_once_that_has_gone(release):
    FeedEvent.objects.all().delete()
    release.clock.shift(timedelta(days=31))
    repair()
    assert (why_not(release, "packed"), board(release, "summed")) == (None, [("summed", 2), ("rival", 1)])
    assert why_not(release, "opened_closed") is None


def test_it_changes_nothing_that_was_right_and_is_safe_to_repeat(release):
    def stored(*left_out):
        tables = {
            GameSession: ("pk", "ranked", "set_aside"),
            Result: ("pk", "ranked", "flagged", "held", "voided"),
            Standing: ("board", "key", "score"),
            Tally: ("pk", "modes"),
        }
        return [
            list(model.objects.exclude(user__username__in=left_out).order_by("pk").values_list(*columns))
            for model, columns in tables.items()
        ]

    before = stored(*release.faults)
    repair()
    games, results, standings, tallies = stored(*release.faults)
    # It also fills the boards that the release did not have: see test_score_boards.py.
    standings = [row for row in standings if not re.search("/score/(week|month)/", row[0])]
    assert [games, results, standings, tallies] == before
    once = stored()
    repairs.schedule()
    repair()
    assert stored() == once


def test_deserted_challenges_are_removed(release):
    before, deserted = Contest.objects.count(), release.faults["deserted"].values()
    contests.purge_deserted()
    assert (Contest.objects.count(), Contest.objects.filter(pk__in=deserted).count()) == (before - 2, 0)
