from games.models.deals import DailyDeal, Deal, Heartbeat
from games.models.results import Result, Standing, StandingBucket
from games.models.sessions import DealKind, GameSession, Status

__all__ = [
    "DailyDeal",
    "Deal",
    "DealKind",
    "GameSession",
    "Heartbeat",
    "Result",
    "Standing",
    "StandingBucket",
    "Status",
]
