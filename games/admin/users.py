"""Accounts. A player's page holds all that support and moderation need."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import Count, F, Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join

from accounts.api import export
from accounts.http.replies import Streamed, respond
from accounts.models import SETTINGS, User
from accounts.services import tokens
from games.admin import columns, search, user_actions
from games.admin.base import ReadOnlyAdmin
from games.admin.listing import Filter
from games.admin.user_actions import AccessForm, RenameForm
from games.models import Action, OperatorAction
from games.selectors import titles
from games.selectors.stats import stats
from games.services import operations, tallies

__all__ = ["AccessForm", "KindFilter", "RenameForm", "UserAdmin"]

REPORTS_SHOWN = FORMER_NAMES_SHOWN = 20


class KindFilter(Filter):
    title = parameter_name = "kind"
    conditions = {
        "registered": ("Registered", Q(is_guest=False)),
        "guest": ("Guest", Q(is_guest=True)),
        "banned": ("Banned", Q(is_active=False)),
        "staff": ("Staff", Q(is_staff=True)),
    }
    indexed = ("banned", "staff")


class UserAdmin(ReadOnlyAdmin):
    list_display = ["name", "email", "kind", "joined", "last_sign_in"]
    list_filter = [KindFilter]
    search_help_text = "The start of any word of a name, display name or former name, or of an email address, or an id."
    change_form_template = "admin/panel/player.html"
    fields = [
        *("kind", "address", "earlier_names", "sign_in_methods", "joined", "last_sign_in", "flags", "devices"),
        *("play", "settings_on", "access", "ids"),
    ]
    operations = [
        *(user_actions.BAN, user_actions.UNBAN, user_actions.RENAME, user_actions.REMOVE_DISPLAY_NAME),
        user_actions.VOID_ALL,
        *(user_actions.SEND_RESET_LINK, user_actions.SIGN_OUT, user_actions.EXPORT, user_actions.DELETE_ACCOUNT),
        user_actions.SET_ACCESS,
    ]

    joined = columns.moment("created_at", "joined")
    last_sign_in = columns.moment("last_login", "last sign-in")

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return User.objects.present()

    def search(self, request: HttpRequest, text: str) -> Q:
        found = search.accounts_starting_with(text)
        if len(found) >= search.MOST_PREFIX_MATCHES:
            messages.info(request, f"Many accounts match, so only the first {len(found)} are searched. Type more.")
        return Q(pk__in=found) | search.equal("pk", search.number(text)) | Q(player_id=text.lower())

    def describe(self, row: User) -> str:
        return titles.player(row)

    def log_condition(self, row: User) -> Q:
        return search.equal("player", row.pk)

    def detail_context(self, request: HttpRequest, row: User) -> dict[str, Any]:
        played = [mode for mode in stats(row, tallies.current(row))["results"] if mode["played"]]
        return super().detail_context(request, row) | {
            "modes": [(titles.mode(mode["game"], face_up=mode["face_up"]), mode) for mode in played],
            "reports": self._reports(row) if request.user.has_perm("games.view_reportedplayer") else None,
        }

    def _reports(self, user: User) -> dict[str, Any]:
        about = user.reports_against
        latest = about.select_related("reporter").order_by(F("resolved_at").desc(nulls_first=True), "-pk")
        counts = about.aggregate(total=Count("pk"), open=Count("pk", filter=Q(resolved_at=None)))
        return counts | {
            "latest": [(report, columns.player_link(report.reporter)) for report in latest[:REPORTS_SHOWN]]
        }

    def after_action(self, request: HttpRequest, done: list[OperatorAction], rows: list[Any], back: str) -> Any:
        if done[0].action == Action.EXPORT and rows:
            attachment = {"Content-Disposition": f'attachment; filename="solitaire-export-{rows[0].pk}.json"'}
            return respond(Streamed(export.document(rows[0]), attachment), 200)
        return super().after_action(request, done, rows, back)

    def name(self, user: User) -> str:
        return columns.player_name(user)

    def kind(self, user: User) -> str:
        kind = "Guest" if user.is_guest else "Staff" if user.is_staff else "Registered"
        until = format_html(" until <time>{}</time>", f"{end:%Y-%m-%d %H:%M}") if (end := user.banned_until) else ""
        return kind if user.is_active else format_html("{} {}{}", kind, columns.tag("banned"), until)

    @admin.display(description="email")
    def address(self, user: User) -> str:
        return f"{user.email} ({'verified' if user.email_verified else 'not verified'})" if user.email else "-"

    @admin.display(description="former names")
    def earlier_names(self, user: User) -> str:
        latest = user.former_names.order_by("-pk")[:FORMER_NAMES_SHOWN]
        shown = ((former.name, " (removed by an operator)" if former.forced else "") for former in latest)
        return format_html_join(", ", "<bdi>{}</bdi>{}", shown) or "-"

    @admin.display(description="signs in with")
    def sign_in_methods(self, user: User) -> str:
        providers = user.identities.order_by("pk").values_list("provider", flat=True)
        return ", ".join([*(["password"] if user.has_usable_password() else []), *providers]) or "its token only"

    @admin.display(description="devices signed in")
    def devices(self, user: User) -> int:
        return tokens.live(user).count()

    def flags(self, user: User) -> str:
        states = {"flagged": Q(flagged=True), "held": Q(held=True), "void": Q(voided=True)}
        counts = user.results.aggregate(
            **{f"{state}_count": Count("pk", filter=is_so) for state, is_so in states.items()}
        )
        links = [
            [columns.link(f"{count:,} {state}", "games_result_changelist", player=user.pk, state=state)]
            for state in states
            if (count := counts[f"{state}_count"])
        ]
        return format_html_join(" · ", "{}", links) or "None"

    @admin.display(description="admin access")
    def access(self, user: User) -> Any:
        return operations.access_of(user).label

    def settings_on(self, user: User) -> str:
        return ", ".join(name.replace("_", " ") for name in SETTINGS if getattr(user, name)) or "None"

    @admin.display(description="lists")
    def play(self, user: User) -> str:
        lists = {
            "Game sessions": "gamesession",
            "Results": "result",
            "Challenges made": "contest",
            "Log": "operatoraction",
        }
        links = ([columns.link(label, f"games_{model}_changelist", player=user.pk)] for label, model in lists.items())
        return format_html_join(" · ", "{}", links)

    @admin.display(description="id, player id")
    def ids(self, user: User) -> str:
        return f"{user.pk}, {user.player_id}"
