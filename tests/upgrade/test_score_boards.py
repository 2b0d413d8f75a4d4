from pathlib import Path

import pytest

from games.models import Standing
from games.services import repairs


@pytest.fixture(scope="module")
def folder():
    return Path(__file__).parent / "format-2"


def best_scores(period):
    rows = Standing.objects.filter(board__contains=f"/score/{period}/").order_by("-key")
    return {(row.user_id, row.board.partition("/score/")[0]): row.score for row in rows}


def test_the_worker_puts_earlier_wins_on_the_weekly_and_monthly_score_boards(release):
    assert best_scores("week") == best_scores("month") == {}
    assert not repairs.work_off(600)
    assert best_scores("week") == best_scores("month") == best_scores("all") != {}
