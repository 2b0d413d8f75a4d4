"""Public events: scheduling, editing and cancelling one."""

import datetime as dt
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.http.problems import Invalid
from games import errors
from games.models.contests import Contest
from games.services import close_copies, closing, event_terms
from games.services.event_terms import LONGEST_EVENT
from games.services.series import make_repeats

__all__ = [
    "CLOSE_FIXED_AHEAD",
    "LONGEST_EVENT",
    "cancel_event",
    "edit",
    "fixed_terms",
    "is_entered",
    "make_repeats",
    "prepare_edit",
    "schedule_event",
]

# Covers a slow commit and web servers whose clocks differ: either could show the numbers of an event that then goes on.
CLOSE_FIXED_AHEAD = dt.timedelta(minutes=1)


def schedule_event(
    *,
    title: str,
    game: str,
    deals: int,
    face_up: bool,
    difficulty: str | None,
    opens_at: dt.datetime,
    closes_at: dt.datetime,
) -> Contest:
    """A public event. The worker proves its deals, so this may be called in a transaction."""
    terms = {"title": title, "game": game, "deals": deals, "face_up": face_up, "difficulty": difficulty}
    times = {"opens_at": opens_at, "closes_at": closes_at}
    return Contest.objects.create(public=True, **event_terms.checked(terms | times))


@transaction.atomic
def cancel_event(contest: Contest) -> None:
    """Delete an event that no one has entered."""
    row = closing.lock_to_change(contest.pk)
    if is_entered(row):
        raise errors.ContestHasEntrants
    row.delete()


def is_entered(event: Contest) -> bool:
    return event.entries.exists() or event.sessions.exists()


def fixed_terms(event: Contest) -> dict[str, str]:
    """The terms that can no longer be edited, each with the cause."""
    of_play = [*event_terms.OF_THE_DEALS, "opens_at"]
    if event.has_closed:
        cause = "The event has closed and its deals are known, so only its title can change."
        return dict.fromkeys([*of_play, "closes_at"], cause)
    cause = "Someone has entered, so only the title and the close can change."
    return dict.fromkeys(of_play, cause) if is_entered(event) else {}


def prepare_edit(event: Contest, **changes: Any) -> None:
    """Call it before the transaction of `edit`, which then has little to do under its lock."""
    if changes.get("closes_at", event.closes_at) > event.closes_at:
        _check_edit(event, changes)
        close_copies.lengthen(event.pk, changes["closes_at"])


def edit(event: Contest, **changes: Any) -> list[str]:
    """For an event that `closing.lock_to_change` holds. Says which terms differ now."""
    changed = _check_edit(event, changes)
    event_terms.put(event, changes)
    return changed


def _check_edit(event: Contest, changes: dict[str, Any]) -> list[str]:
    before, fixed = event_terms.of(event), fixed_terms(event)
    terms = event_terms.tidy(before | changes)
    changed = event_terms.differing(before, terms)
    if faults := {name: [fixed[name]] for name in changed if name in fixed}:
        raise Invalid(faults)
    if terms["closes_at"] > event.closes_at and event.closes_at < timezone.now() + CLOSE_FIXED_AHEAD:
        raise Invalid({"closes_at": ["It closes within a minute, which is too late to put that off."]})
    event_terms.checked(terms, before)
    return changed
