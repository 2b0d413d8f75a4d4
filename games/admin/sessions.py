from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from games import days
from games.admin import columns, search
from games.admin.actions import operator_of
from games.admin.base import ReadOnlyAdmin
from games.admin.listing import Filter, GameFilter
from games.admin.replay import replay_context
from games.models import DealKind, GameSession, Status
from games.registry import GAMES
from games.services import operations


class StatusFilter(Filter):
    title = parameter_name = "status"
    conditions = {status.value: (status.label, Q(status=status)) for status in Status}


class DealKindFilter(Filter):
    title = parameter_name = "deal"
    conditions = {kind.value: (kind.label, Q(deal=kind)) for kind in DealKind}


class SessionAdmin(columns.GameColumn, columns.PlayerColumn, ReadOnlyAdmin):
    order_key = "created_at"
    list_display = ["started", "player", "game_name", "dealt", "status", "move_count", "hints", "undos"]
    list_filter = [GameFilter, StatusFilter, DealKindFilter]
    search_help_text = "A player's whole name or email address, a session id, a deal number, or a day (2027-01-31)."
    change_form_template = "admin/panel/session.html"
    fields = [
        *("id", "player", "game_name", "dealt", "deal_number", "difficulty", "ranked", "status", "win"),
        *("move_count", "moves_made", "hints", "undos", "started", "last_change", "finished"),
    ]

    started = columns.moment("created_at", "started")
    last_change = columns.moment("updated_at", "last change")
    finished = columns.moment("finished_at", "finished")

    def get_queryset(self, request: HttpRequest) -> QuerySet[GameSession]:
        return GameSession.objects.prefetch_related("user").defer("moves", "move_times", "hint_line")

    def search(self, request: HttpRequest, text: str) -> Q:
        number_is_public = Q(date=None) | Q(date__lt=days.oldest_open_day())
        by_number = search.equal("number", search.number(text)) & number_is_public
        by_id = search.equal("pk", search.uuid(text))
        return by_id | by_number | search.during_day("created_at", text) | search.of_player(text)

    def detail_context(self, request: HttpRequest, row: GameSession) -> dict[str, Any]:
        context = super().detail_context(request, row) | {"title": f"{self.game_name(row)}: {row.user.username}"}
        if row.game not in GAMES:
            return context | {"no_replay": "This game is no longer offered, so its board cannot be drawn."}
        # Another's moves solve the daily. Only those who must judge a result see them while it can be played.
        if row.is_secret and not operations.may_operate(operator_of(request)):
            return context | {"no_replay": "Until this daily's board closes, only operators see its moves."}
        return context | replay_context(row, search.number(request.GET.get("step", "")))

    @admin.display(description="deal")
    def dealt(self, session: GameSession) -> str:
        if session.date:
            return f"Daily of {session.date}"
        return f"{session.get_deal_display()} #{session.number}"

    def deal_number(self, session: GameSession) -> str:
        return columns.WITHHELD if session.is_secret else str(session.number)

    @admin.display(description="result")
    def win(self, session: GameSession) -> str:
        result = getattr(session, "result", None)
        return (
            columns.link(f"Won in {columns.duration(result.time_ms)}", "games_result_change", result.pk)
            if result
            else "-"
        )
