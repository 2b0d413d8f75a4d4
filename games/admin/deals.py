from collections.abc import Mapping

from django import forms
from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest

from games import days
from games.admin import columns, search
from games.admin.actions import Operation, ReasonForm
from games.admin.base import ReadOnlyAdmin
from games.admin.listing import DifficultyFilter, Filter, GameFilter
from games.models import Action, DailyDeal, Deal
from games.registry import GAMES
from games.services import operations


class SolvedDealAdmin(columns.GameColumn, ReadOnlyAdmin):
    stored = columns.moment("created_at", "stored")

    @admin.display(description="simulated win rate")
    def simulated_wins(self, deal: Deal | DailyDeal) -> str | None:
        return None if deal.win_rate is None else f"{deal.win_rate:.1%}"


class PoolFilter(Filter):
    title = parameter_name = "kind"
    conditions = {
        "pool": ("In the pool", Q(in_pool=True)),
        "lookup": ("Looked up", Q(in_pool=False)),
        "pending": ("Waiting for the worker", Q(verdict="")),
    }
    indexed = ("pending",)


class RefillForm(ReasonForm):
    game = forms.ChoiceField(choices=lambda: [(slug, game.rules.name) for slug, game in GAMES.items()])
    field_order = ["game"]


class DealAdmin(SolvedDealAdmin):
    list_display = ["number", "game_name", "outcome", "difficulty", "simulated_wins", "in_pool", "stored"]
    list_filter = [GameFilter, DifficultyFilter, PoolFilter]
    search_help_text = "A deal number."
    fields = ["number", "game_name", "outcome", "difficulty", "simulated_wins", "in_pool", "stored", "line"]
    operations = [
        Operation(
            Action.REFILL_POOL,
            operations.refill_pool,
            "Wakes the worker to prove deals until the pool holds SOLITAIRE_POOL_SIZE. A full pool stays as it is.",
            form=RefillForm,
            takes_rows=False,
        )
    ]

    def search(self, request: HttpRequest, text: str) -> Q:
        return Q(game__in=GAMES) & search.equal("number", search.number(text))

    @admin.display(description="verdict")
    def outcome(self, deal: Deal) -> str:
        return deal.verdict or "pending"


class WhenFilter(Filter):
    title = parameter_name = "when"

    def options(self) -> Mapping[str, tuple[str, Q]]:
        today = days.today()
        return {
            "future": ("Future", Q(date__gt=today)),
            "today": ("Today", Q(date=today)),
            "past": ("Past", Q(date__lt=today)),
        }


class ReplaceForm(ReasonForm):
    number = forms.IntegerField(
        required=False,
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
        help_text="Leave it empty for a fresh deal that no one knows. A typed number is 2^40 or more, and unused.",
    )
    field_order = ["number"]


class DailyAdmin(SolvedDealAdmin):
    """Staff play too, so they see a daily's number and line no sooner than anyone else."""

    order_key = "date"
    list_display = ["day", "game_name", "state", "deal_number", "difficulty", "simulated_wins"]
    list_filter = [GameFilter, WhenFilter, DifficultyFilter]
    search_help_text = "A date (2027-01-31), or the number of a closed daily."
    fields = ["day", "game_name", "state", "deal_number", "difficulty", "simulated_wins", "stored", "winning_line"]
    operations = [
        Operation(
            Action.REPLACE_DAILY,
            operations.replace_daily,
            "The new deal is proved winnable first. A daily is fixed from a minute before its day begins.",
            lambda operator, daily: operations.is_replaceable(daily),
            ReplaceForm,
        )
    ]

    def search(self, request: HttpRequest, text: str) -> Q:
        closed = Q(date__lt=days.oldest_open_day())
        return search.equal("date", search.day(text)) | search.equal("number", search.number(text)) & closed

    def day(self, daily: DailyDeal) -> str:
        return f"{daily.date:%Y-%m-%d, %a}"

    def state(self, daily: DailyDeal) -> str:
        return "Future" if daily.date > days.today() else "Open" if days.is_open(daily.date) else "Closed"

    def deal_number(self, daily: DailyDeal) -> str:
        return columns.WITHHELD if days.is_open(daily.date) else str(daily.number)

    def winning_line(self, daily: DailyDeal) -> str:
        return columns.WITHHELD if days.is_open(daily.date) else daily.line
