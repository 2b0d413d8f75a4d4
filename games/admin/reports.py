"""The queue of reports: a row for each player, who is judged on one page."""

from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest

from accounts.models import Report, User
from accounts.services import reports
from games.admin import columns, user_actions
from games.admin.actions import Operation
from games.admin.users import UserAdmin
from games.models import Action
from games.selectors import titles
from games.services.operations import safety

EXCERPT_LENGTH = 120


class ReportedPlayerAdmin(UserAdmin):
    heading = "Reports"
    introduction = "Players with open reports, the most reported first. Each action here closes a player's reports."
    order_key = "open_reports"
    lists_part_of_table = True
    list_display = ["name", "kind", "report_count", "first_reported", "latest_reason"]
    list_filter = []
    operations = [
        Operation(Action.CLOSE_REPORTS, safety.close_reports, "The reports are closed, and the player is left as is."),
        user_actions.RENAME,
        user_actions.REMOVE_DISPLAY_NAME,
        user_actions.VOID_ALL,
        user_actions.BAN,
    ]

    first_reported = columns.moment("first_reported_at", "first reported")

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        latest = Report.objects.filter(resolved_at=None).order_by("-pk")[:1]
        return reports.queue().prefetch_related(Prefetch("reports_against", latest, to_attr="latest_report"))

    def detail_context(self, request: HttpRequest, row: User) -> dict[str, Any]:
        return super().detail_context(request, row) | {"in_queue": True}

    @admin.display(description="reports")
    def report_count(self, player: Any) -> str:
        return f"{player.open_reports:,}"

    def latest_reason(self, player: Any) -> str:
        return "".join(map(_excerpt, player.latest_report))


def _excerpt(report: Report) -> str:
    reason = report.reason if len(report.reason) <= EXCERPT_LENGTH else f"{report.reason[:EXCERPT_LENGTH]}…"
    return f"The title {titles.quoted(report.title)}: {reason}" if report.title else reason
