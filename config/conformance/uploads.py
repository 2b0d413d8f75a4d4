"""Games that were played offline, as a client sends them."""

import uuid
from datetime import timedelta
from typing import Any

from django.utils import timezone

from config.conformance.contract import Response
from config.conformance.players import Json, Player


def played(moves: list[str], game: str = "tripeaks", **fields: Any) -> Json:
    """An upload of a game that began an hour ago, with a move a second after a wait of ten."""
    return {
        "id": str(uuid.uuid4()),
        "game": game,
        "number": 1,
        "started_at": (timezone.now() - timedelta(hours=1)).isoformat(),
        "moves": moves,
        "move_times_ms": [10_000 + 1000 * index for index in range(len(moves))],
        **fields,
    }


def upload(player: Player, body: Json, **changes: Any) -> Response:
    return player.post("/sessions/import", **body | changes)
