from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join

from games.admin import columns, search
from games.admin.actions import Operation, operator_of
from games.admin.base import ReadOnlyAdmin
from games.admin.listing import Filter, GameFilter
from games.models import Action, Result
from games.selectors.dashboard import NEEDS_A_LOOK
from games.services import operations
from games.services.results import FASTEST_PLAUSIBLE_MS_A_MOVE

VOID = Operation(
    Action.VOID,
    operations.void,
    "A void result leaves every leaderboard and streak, and the ranks close up. It can be restored.",
    lambda operator, result: not result.voided,
)
RESTORE = Operation(
    Action.RESTORE, operations.restore, "The result counts again.", lambda operator, result: result.voided
)
CLEAR_FLAG = Operation(
    Action.CLEAR_FLAG,
    operations.clear_flag,
    "The result keeps its rank and leaves the queue.",
    lambda operator, result: result.flagged,
)


class StateFilter(Filter):
    title = parameter_name = "state"
    conditions = {
        "ranked": ("Ranked", Q(ranked=True, voided=False)),
        "unranked": ("Unranked", Q(ranked=False, voided=False)),
        "flagged": ("Flagged", Q(flagged=True)),
        "void": ("Void", Q(voided=True)),
    }
    indexed = ("flagged", "void")


class ResultAdmin(columns.GameColumn, columns.PlayerColumn, ReadOnlyAdmin):
    order_key = "finished_at"
    list_display = ["finished", "player", "game_name", "daily", "time", "move_total", "hints", "state", "replay"]
    list_filter = [GameFilter, StateFilter]
    search_help_text = "A player's whole name or email address, a result or session id, or a day (2027-01-31)."
    fields = [
        *("player", "game_name", "daily", "state", "time", "move_total", "pace"),
        *("hints", "undos", "best_run", "finished", "replay"),
    ]
    operations = [VOID, RESTORE, CLEAR_FLAG]

    finished = columns.moment("finished_at", "finished")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Result]:
        return super().get_queryset(request).prefetch_related("user")

    def search(self, request: HttpRequest, text: str) -> Q:
        by_id = search.equal("pk", search.number(text)) | search.equal("session", search.uuid(text))
        return by_id | search.during_day("finished_at", text) | search.of_player(text)

    def describe(self, row: Result) -> str:
        return f"{row.user.username}: {self.game_name(row)}, {row.moves} moves in {self.time(row)}"

    def detail_context(self, request: HttpRequest, row: Result) -> dict[str, Any]:
        return super().detail_context(request, row) | {"title": self.describe(row)}

    def daily(self, result: Result) -> str:
        return str(result.date or "-")

    def time(self, result: Result) -> str:
        return columns.duration(result.time_ms)

    @admin.display(description="moves")
    def move_total(self, result: Result) -> int:
        return result.moves

    def pace(self, result: Result) -> str:
        return f"{result.time_ms // max(1, result.moves):,} ms a move"

    def state(self, result: Result) -> str:
        if result.voided or result.flagged:
            return format_html(
                '<span class="tag {}">{}</span>', *(("bad", "void") if result.voided else ("low", "flagged"))
            )
        return "Ranked" if result.ranked else "Unranked"

    def replay(self, result: Result) -> str:
        return columns.link("Watch", "games_gamesession_change", result.session_id)


class FlaggedResultAdmin(ResultAdmin):
    introduction = (
        f"Wins on a leaderboard that took under {FASTEST_PLAUSIBLE_MS_A_MOVE} ms a move. They count until voided."
    )
    lists_part_of_table = True
    list_display = ["finished", "player", "game_name", "daily", "time", "pace", "replay"]
    list_filter = [GameFilter]
    operations = [VOID, CLEAR_FLAG]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Result]:
        return super().get_queryset(request).filter(NEEDS_A_LOOK)

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        def decide(result: Result) -> str:
            return format_html_join(" ", '<a class="button" href="{1}">{0}</a>', self.buttons(request, result))

        return [*self.list_display, *([decide] if operations.may_operate(operator_of(request)) else [])]
