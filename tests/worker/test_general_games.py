"""Games with no solver of their own, whose searches often find nothing, or never find anything."""

from dataclasses import replace
from datetime import timedelta
from threading import Event

import pytest
from django.utils import timezone

from accounts.services import setbacks
from games import errors
from games.models import Deal
from games.models.contests import ContestDeal
from games.registry import Game
from games.rules.freecell import FreeCell
from games.services import contests, deals, sealed_deals
from games.solver.general import GeneralSolver
from solver_worker import essentials, side_searches, stock
from tests.golf import GOLF
from tests.players import problem

pytestmark = pytest.mark.usefixtures("db", "clock")
PATIENCE = setbacks.EMPTY_SEARCHES_BEFORE_A_REST


@pytest.fixture
def never_won(install, monkeypatch):
    monkeypatch.setattr(stock, "SLICE_SECONDS", 0.001)
    return install(Game(FreeCell(), GeneralSolver(FreeCell(), quick_budget=20)))


def schedule(game, difficulty):
    opens = timezone.now() + timedelta(hours=1)
    when = {"opens_at": opens, "closes_at": opens + timedelta(days=1)}
    return contests.schedule_event(title="Cup", game=game.slug, deals=1, face_up=False, difficulty=difficulty, **when)


def test_a_pool_that_never_grows_rests_and_is_tried_again(never_won, clock):
    for _ in range(2):
        assert [stock.fill_pool_alone(never_won) for _ in range(PATIENCE + 1)] == [True] * PATIENCE + [False]
        clock.shift(setbacks.REST_SECONDS)


def test_a_pool_that_grows_now_and_then_never_rests(install, monkeypatch):
    game = install(replace(GOLF, pool_size=2))
    found = filter(None, (deals.prove(game, number) for number in range(1, 100)))
    slices = iter([*[[]] * (PATIENCE - 1), [next(found)], *[[]] * (PATIENCE - 1), [next(found)]])
    monkeypatch.setattr(deals, "proofs", lambda *_: iter(next(slices)))
    while stock.fill_pool_alone(game):
        pass
    assert Deal.objects.count() == 2


def test_a_daily_that_is_never_found_rests_though_each_search_outlasts_the_wait(never_won, monkeypatch):
    def give_up_late(*_):
        late.wait(600)
        raise errors.NoDealReady

    monkeypatch.setattr(deals, "prove_for_daily", give_up_late)
    monkeypatch.setattr(essentials, "WAIT_SECONDS", 0)
    monkeypatch.setattr(side_searches, "_unclaimed", {})
    for _ in range(setbacks.TRIES_BEFORE_A_REST):
        late = Event()
        assert (essentials.stock_today([never_won]), setbacks.resting("dailies")) == ([], [])
        late.set()
        (search,) = side_searches._unclaimed.values()
        search.exception()
        essentials.stock_today([never_won])
    assert setbacks.resting("dailies") == [never_won.slug]


def test_a_proved_deal_that_is_never_found_is_refused_and_a_numbered_one_is_dealt(never_won, player):
    assert problem(player.post("/sessions", game=never_won.slug, deal="daily")) == (503, "no_deal_ready")
    assert player.hint(player.start(never_won.slug, number=1))["verdict"] == "unknown"


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_golf_gets_a_contest_of_each_difficulty(install, difficulty):
    game = install(Game(GOLF.rules, GeneralSolver(GOLF.rules, quick_budget=1500)))  # to be quick
    assert sealed_deals.prepare(schedule(game, difficulty), 600)
    assert ContestDeal.objects.get().difficulty == difficulty


@pytest.mark.parametrize(("empty_slices", "rests"), [(PATIENCE - 1, False), (PATIENCE, True)])
def test_a_contest_rests_only_after_many_slices_that_find_nothing(never_won, monkeypatch, empty_slices, rests):
    def prepare(contest, seconds):
        slices.append(contest)
        return len(slices) > empty_slices and type(contest).objects.update(ready=True)

    slices = []
    schedule(never_won, None)
    monkeypatch.setattr(sealed_deals, "prepare", prepare)
    sealed_deals.prepare_contests(600)
    assert (len(slices), bool(setbacks.resting("contest"))) == (PATIENCE, rests)
