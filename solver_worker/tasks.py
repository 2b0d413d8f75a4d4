"""Celery tasks. Any of them may be lost or repeated: beat runs `top_up`, which looks at what is still to do."""

from celery import shared_task

from accounts.services.purge import purge
from games.registry import GAMES
from games.services import day_totals, standings
from solver_worker import stock


@shared_task
def top_up() -> None:
    for game in GAMES.values():
        stock.schedule_dailies(game)
        if stock.pool_lacks(game):
            fill_pool.delay(game.slug)
    settle_pending.delay()


@shared_task
def fill_pool(slug: str) -> None:
    """Goes to the back of the queue after each slice, so that mail and the other game are not kept waiting."""
    if stock.fill_pool(GAMES[slug]):
        fill_pool.delay(slug)


@shared_task
def settle_pending() -> None:
    if stock.settle_one_pending():
        settle_pending.delay()


@shared_task
def count_days() -> None:
    day_totals.count_due_days()


@shared_task
def tidy_up() -> None:
    more_guests = purge()
    if sum(standings.purge_expired(slug) for slug in GAMES) or more_guests:
        tidy_up.delay()
