from functools import cache

from games import analysis
from games.models.deals import SpareDeal
from games.registry import Game
from games.services import deals


def give_a_spare(game: Game) -> None:
    """As the worker does, if the game is slow."""
    if analysis.is_slow(game):
        SpareDeal.objects.create(game=game.slug, **_sealed_proof(game).columns())


@cache
def _sealed_proof(game: Game) -> deals.Proof:
    return deals.prove_for_daily(game, seconds=600)
