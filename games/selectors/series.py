"""What comes next in a series of events."""

from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from games import repeat_times
from games.models.contests import Contest
from games.models.series import EventSeries

TERMS = ("title", "game", "deals", "face_up", "difficulty", "opens_at", "closes_at")  # of an event, and of a series


def upcoming(series: EventSeries) -> QuerySet[Contest]:
    """The latest event that it made, unless that has opened or been cancelled."""
    now = timezone.now()
    latest = Contest.objects.filter(repeat__series=series, repeat__opens_at=series.made_until)
    return latest.filter(opens_at__gt=now) if series.made_until > now else latest.none()


def next_terms(series: EventSeries) -> dict[str, Any]:
    """What the series plans for its upcoming event, or else for the next that it will make."""
    now = timezone.now()
    passed = series.made_until - series.made_until.resolution if upcoming(series).exists() else series.made_until
    window = next(repeat_times.after(series, max(now, passed)))
    return {name: getattr(series, name) for name in TERMS} | window._asdict()
