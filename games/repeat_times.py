"""When the events of a series open and close. They keep to the clock and calendar of the configured time zone."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import count
from typing import NamedTuple

from dateutil.relativedelta import relativedelta
from django.conf import settings

from games.days import ONE_DAY
from games.models.series import EventSeries, Every


class Window(NamedTuple):
    opens_at: datetime
    closes_at: datetime


def on_the_clock(moment: datetime) -> datetime:
    """What a clock in that zone shows, with no zone attached."""
    return moment.astimezone(settings.SOLITAIRE_TIME_ZONE).replace(tzinfo=None, fold=0)


def moment_of(shown: datetime) -> datetime:
    """A time that the clocks repeat is its first coming. One that they skip is as much later as they jump."""
    return shown.replace(tzinfo=settings.SOLITAIRE_TIME_ZONE).astimezone(UTC)


def after(series: EventSeries, moment: datetime) -> Iterator[Window]:
    """Every event of the series that opens later than that, without end."""
    return (window for window in _windows(series) if window.opens_at > moment)


def a_period_after(series: EventSeries, moment: datetime) -> datetime:
    return moment_of(on_the_clock(moment) + _periods(series, 1))


def _windows(series: EventSeries) -> Iterator[Window]:
    yield Window(series.opens_at, series.closes_at)
    first_opening, first_close = on_the_clock(series.opens_at), on_the_clock(series.closes_at)
    rest = first_opening + _periods(series, 1) - first_close
    # Months differ in length. An event that fills its month, to within a day, fills each of them.
    fills_its_period = abs(rest) <= ONE_DAY
    for number in count(1):
        opening = first_opening + _periods(series, number)
        if fills_its_period:
            close = first_opening + _periods(series, number + 1) - rest
        else:
            close = opening + (first_close - first_opening)
        opens_at, closes_at = moment_of(opening), moment_of(close)
        if closes_at <= opens_at:  # the clocks have jumped over a short event
            closes_at = opens_at + (series.closes_at - series.opens_at)
        yield Window(opens_at, closes_at)


def _periods(series: EventSeries, number: int) -> timedelta | relativedelta:
    if series.every == Every.MONTH:
        return relativedelta(months=number, day=series.day_of_month)
    return timedelta(weeks=number) if series.every == Every.WEEK else timedelta(days=number)
