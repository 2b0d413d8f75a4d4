"""Settling reports, removing titles, and keeping the deny-list."""

from collections.abc import Callable
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import DeniedWord, Report, User
from accounts.services import denied_names, reports, users
from games.models import Action, OperatorAction
from games.models.contests import Contest
from games.selectors import titles
from games.services import challenge_titles
from games.services.operations.log import authorize
from games.services.operations.permissions import Refused, lock_account


@transaction.atomic
def close_reports(operator: User, user: User, *, reason: str) -> OperatorAction:
    log = authorize(operator, Action.CLOSE_REPORTS, reason)
    user = users.lock(user.pk)
    if user == operator and not operator.is_superuser:
        raise Refused("These reports are about you, so another operator must judge them.")
    if not (closed := reports.resolve(user, "dismissed")):
        raise Refused(f"There is no open report about {titles.player(user)}.")
    return log.write(user, f"Dismissed {closed:,} report{'s' * (closed != 1)} about {titles.player(user)}.")


def settling_reports(action: Callable[..., OperatorAction], outcome: str) -> Callable[..., OperatorAction]:
    """The same action on a player, which then also closes the open reports about them."""

    @transaction.atomic
    def act_and_settle(operator: User, user: User, **arguments: Any) -> OperatorAction:
        entry = action(operator, user, **arguments)
        reports.resolve(user, outcome)
        return entry

    return act_and_settle


@transaction.atomic
def remove_title(operator: User, challenge: Contest, *, reason: str) -> OperatorAction:
    """From its rematches too. It settles the open reports of that title, and no others."""
    log = authorize(operator, Action.REMOVE_TITLE, reason)
    if challenge.public:
        raise Refused("That is an event. Edit its title instead.")
    author = lock_account(operator, User(pk=challenge.author_id)) if challenge.author_id else None
    if not (removed := challenge_titles.remove(challenge)):
        raise Refused("That challenge has no title.")
    about_it = Report.objects.filter(player__in={copy.author_id for copy in removed}, title=challenge.title)
    about_it.filter(resolved_at=None).update(resolved_at=timezone.now(), outcome="title removed")
    # The words are quoted only where their author's deletion will find them.
    title = f"title {titles.quoted(challenge.title)} by {titles.player(author)}" if author else "title"
    others = f", and from {len(removed) - 1:,} more with the same title" if len(removed) > 1 else ""
    return log.write(challenge, f"Removed the {title} from a challenge{others}.", player=author)


@transaction.atomic
def deny_word(operator: User, *, word: str, anywhere: bool = False, reason: str) -> OperatorAction:
    log = authorize(operator, Action.DENY_WORD, reason)
    denied = denied_names.add(word, anywhere=anywhere)
    return log.write(denied, f"Added “{denied.word}” to the deny-list.")


@transaction.atomic
def allow_word(operator: User, denied: DeniedWord, *, reason: str) -> OperatorAction:
    log = authorize(operator, Action.ALLOW_WORD, reason)
    if not DeniedWord.objects.filter(pk=denied.pk).delete()[0]:
        raise Refused(f"“{denied.word}” is not on the deny-list.")
    return log.write(None, f"Removed “{denied.word}” from the deny-list.")
