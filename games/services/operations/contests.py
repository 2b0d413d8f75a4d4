"""Running public events."""

from datetime import datetime
from typing import Any

from django.db import transaction

from accounts.models import User
from games.models import Action, OperatorAction
from games.models.contests import Contest
from games.models.series import EventSeries, Every, Repeat
from games.selectors import titles
from games.services import closing, event_terms, events, series
from games.services.operations.log import authorize
from games.services.operations.permissions import Refused

NOTHING_CHANGED = "Nothing was changed."


@transaction.atomic
def schedule_event(operator: User, *, reason: str, every: str = "", **terms: Any) -> OperatorAction:
    """`terms` are those of `games.services.events.schedule_event`. The worker then proves the deals."""
    log = authorize(operator, Action.SCHEDULE_EVENT, reason)
    event = events.schedule_event(**terms)
    if every:
        series.start(event, every)
    repeating = f", to repeat {Every(every).label.lower()}" if every else ""
    return log.write(event, f"Scheduled the event “{event.title}”{repeating}.")


@transaction.atomic
def cancel_event(operator: User, event: Contest, *, reason: str) -> OperatorAction:
    log = authorize(operator, Action.CANCEL_EVENT, reason)
    event = _lock(event)
    events.cancel_event(event)
    return log.write(None, f"Cancelled the event “{event.title}”.")


def prepare_edit(event: Contest, typed: dict[str, Any]) -> dict[str, Any]:
    """The slow part of `edit_event`, which must not run in a transaction."""
    if event.public:
        events.prepare_edit(event, **{name: value for name, value in typed.items() if name != "reason"})
    return {}


@transaction.atomic
def edit_event(operator: User, event: Contest, *, reason: str, **changes: Any) -> OperatorAction:
    """`changes` are any of the terms of `schedule_event`. The other events of its series stay as they are."""
    log = authorize(operator, Action.EDIT_EVENT, reason)
    event = _lock(event)
    before = event_terms.of(event)
    if "opens_at" in changes:
        series.check_may_open_at(event, changes["opens_at"])
    if not (changed := events.edit(event, **changes)):
        raise Refused(NOTHING_CHANGED)
    return log.write(event, f"Edited the event “{event.title}”: {_changes(changed, before, event_terms.of(event))}.")


@transaction.atomic
def close_event(operator: User, event: Contest, *, reason: str) -> OperatorAction:
    log = authorize(operator, Action.CLOSE_EVENT, reason)
    event = _lock(event)
    if event.has_closed:
        raise Refused(f"“{event.title}” has closed already.")
    if not event.has_opened:
        raise Refused(f"“{event.title}” has not opened. Cancel it instead.")
    planned = titles.moment(event.closes_at)
    closing.close_now(event)
    return log.write(event, f"Closed the event “{event.title}”, which was to close at {planned}.")


@transaction.atomic
def repeat_event(operator: User, event: Contest, *, every: str, reason: str) -> OperatorAction:
    log = authorize(operator, Action.REPEAT_EVENT, reason)
    event = _lock(event)
    if Repeat.objects.filter(event=event).exists():
        raise Refused(f"“{event.title}” is part of a repeating event already. Change or resume that one.")
    started = series.start(event, every)
    return log.write(started, f"Set the event “{event.title}” to repeat {Every(every).label.lower()}.")


@transaction.atomic
def change_series(operator: User, repeating: EventSeries, *, reason: str, **changes: Any) -> OperatorAction:
    """`changes` are those of `edit_event`, for its upcoming event and all later ones, and `every`."""
    log = authorize(operator, Action.CHANGE_SERIES, reason)
    repeating = series.lock(repeating.pk)
    before, after = series.change(repeating, **changes)
    if not (changed := [name for name in before if before[name] != after[name]]):
        raise Refused(NOTHING_CHANGED)
    return log.write(repeating, f"Changed the repeats of “{repeating.title}”: {_changes(changed, before, after)}.")


@transaction.atomic
def stop_series(
    operator: User, repeating: EventSeries, *, cancel_upcoming: bool = False, reason: str
) -> OperatorAction:
    log = authorize(operator, Action.STOP_SERIES, reason)
    repeating = series.lock(repeating.pk)
    if repeating.stopped:
        raise Refused(f"“{repeating.title}” has stopped repeating already.")
    series.set_stopped(repeating, stopped=True)
    upcoming = series.lock_upcoming(repeating) if cancel_upcoming else None
    if upcoming:
        events.cancel_event(upcoming)
    also = ", and cancelled its upcoming event" if upcoming else ""
    return log.write(repeating, f"Stopped repeating “{repeating.title}”{also}.")


@transaction.atomic
def resume_series(operator: User, repeating: EventSeries, *, reason: str) -> OperatorAction:
    log = authorize(operator, Action.RESUME_SERIES, reason)
    repeating = series.lock(repeating.pk)
    if not repeating.stopped:
        raise Refused(f"“{repeating.title}” is repeating already.")
    series.set_stopped(repeating, stopped=False)
    return log.write(repeating, f"Resumed repeating “{repeating.title}”.")


def _lock(event: Contest) -> Contest:
    if not event.public:
        raise Refused("That is a player's challenge, and not an event.")
    return closing.lock_to_change(event.pk)


def _changes(names: list[str], before: dict[str, Any], after: dict[str, Any]) -> str:
    labels = {"opens_at": "opening", "closes_at": "close", "face_up": "mode", "every": "period"}
    return "; ".join(
        f"{labels.get(name, name)} from {_shown(name, before[name])} to {_shown(name, after[name])}" for name in names
    )


def _shown(name: str, value: Any) -> str:
    match name, value:
        case _, datetime():
            return titles.moment(value)
        case "title", _:
            return f"“{value}”"
        case "game", _:
            return titles.game(value)
        case "face_up", _:
            return "face up" if value else "classic"
    return str(value or "any")
