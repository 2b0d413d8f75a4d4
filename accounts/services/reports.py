"""Players' reports about each other, and the operators' queue of them."""

from django.db import transaction
from django.db.models import Count, Min, QuerySet
from django.utils import timezone

from accounts.models import Report, User
from accounts.services import people

MAX_REASON_LENGTH = 500


@transaction.atomic
def report(reporter: User, player_id: str, reason: str, *, title: str = "") -> tuple[Report, bool]:
    """The report, and whether it is new. Reporting a player again replaces the reason of the open report.

    `title` is that of the player's challenge. The report keeps the last one that it was given.
    """
    player = people.lock_with(reporter, player_id)
    return Report.objects.update_or_create(
        reporter=reporter,
        player=player,
        resolved_at=None,
        defaults={"reason": reason, **({"title": title} if title else {})},
        create_defaults={"reason": reason, "title": title, "player_name": player.shown_name},
    )


def queue() -> QuerySet[User]:
    """Each player with open reports once, the most reported first, with `open_reports` and `first_reported_at`."""
    # With `isnull` alone, the join would also match players who have no report at all.
    reported = User.objects.present().filter(reports_against__isnull=False, reports_against__resolved_at=None)
    counted = reported.annotate(
        open_reports=Count("reports_against"), first_reported_at=Min("reports_against__created_at")
    )
    return counted.order_by("-open_reports", "first_reported_at")


def resolve(player: User, outcome: str) -> int:
    """Close every open report about the player, and say how many there were."""
    return player.reports_against.filter(resolved_at=None).update(resolved_at=timezone.now(), outcome=outcome)
