from games.models import analyses, contests, recounts, series, sharing
from games.models.deals import DailyDeal, Deal, Heartbeat
from games.models.feed import FeedEvent, ServiceKey
from games.models.operations import Action, DayTotal, FlaggedResult, OperatorAction
from games.models.results import Result, Standing, StandingBucket, StandingChange, Tally
from games.models.sessions import DealKind, GameSession, Status

__all__ = [
    "Action",
    "DailyDeal",
    "DayTotal",
    "Deal",
    "DealKind",
    "FeedEvent",
    "FlaggedResult",
    "GameSession",
    "Heartbeat",
    "OperatorAction",
    "Result",
    "ServiceKey",
    "Standing",
    "StandingBucket",
    "StandingChange",
    "Status",
    "Tally",
    "analyses",
    "contests",
    "recounts",
    "series",
    "sharing",
]
