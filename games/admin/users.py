from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Q
from django.http import HttpRequest
from django.utils.html import format_html

from accounts.models import SETTINGS, User
from games.admin import columns, search
from games.admin.actions import Operation, ReasonForm
from games.admin.base import ReadOnlyAdmin
from games.admin.listing import Filter
from games.models import Action
from games.services import operations
from games.services.operations import Access, may_manage


class KindFilter(Filter):
    title = parameter_name = "kind"
    conditions = {
        "registered": ("Registered", Q(is_guest=False)),
        "guest": ("Guest", Q(is_guest=True)),
        "banned": ("Banned", Q(is_active=False)),
        "staff": ("Staff", Q(is_staff=True)),
    }
    indexed = ("banned", "staff")


class RenameForm(ReasonForm):
    username = forms.CharField(label="New name", max_length=200)
    field_order = ["username"]


class AccessForm(ReasonForm):
    access = forms.ChoiceField(choices=Access.choices)
    field_order = ["access"]


class UserAdmin(ReadOnlyAdmin):
    list_display = ["username", "email", "kind", "joined", "last_sign_in"]
    list_filter = [KindFilter]
    search_help_text = "The start of a name or an email address, or an id."
    fields = ["id", "username", "email", "kind", "access", "joined", "last_sign_in", "settings_on", "play"]
    operations = [
        Operation(
            Action.BAN,
            operations.ban,
            "The account is signed out everywhere, cannot sign in, and leaves every leaderboard. Its games are kept.",
            lambda operator, user: user.is_active and user != operator and may_manage(operator, user),
        ),
        Operation(
            Action.UNBAN,
            operations.unban,
            "The account can sign in again, and returns to the leaderboards.",
            lambda operator, user: not user.is_active and may_manage(operator, user),
        ),
        Operation(
            Action.RENAME,
            operations.rename,
            "The new name shows on every leaderboard at once. The player signs in with it, or by email address.",
            lambda operator, user: not user.is_guest and may_manage(operator, user),
            RenameForm,
        ),
        Operation(
            Action.SET_ACCESS,
            operations.set_access,
            "A viewer reads this panel. An operator also runs its actions. A superuser also manages staff.",
            lambda operator, user: not user.is_guest and user != operator,
            AccessForm,
            initial=lambda user: {"access": operations.access_of(user)},
            allowed=lambda operator: operator.is_superuser,
        ),
    ]

    joined = columns.moment("created_at", "joined")
    last_sign_in = columns.moment("last_login", "last sign-in")

    def search(self, request: HttpRequest, text: str) -> Q:
        found = search.accounts_starting_with(text)
        if len(found) >= search.MOST_PREFIX_MATCHES:
            messages.info(request, f"Many accounts match, so only the first {len(found)} are searched. Type more.")
        return Q(pk__in=found) | search.equal("pk", search.number(text))

    def kind(self, user: User) -> str:
        kind = "Guest" if user.is_guest else "Staff" if user.is_staff else "Registered"
        return kind if user.is_active else format_html('{} <span class="tag bad">banned</span>', kind)

    @admin.display(description="admin access")
    def access(self, user: User) -> Any:
        return operations.access_of(user).label

    def settings_on(self, user: User) -> str:
        return ", ".join(name for name in SETTINGS if getattr(user, name)) or "None"

    def play(self, user: User) -> str:
        sessions = columns.link("Game sessions", "games_gamesession_changelist", q=user.username)
        return format_html("{} · {}", sessions, columns.link("Results", "games_result_changelist", q=user.username))
