"""The admin site: its first page, and sign-in under the same limits and services as the API's."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm, AdminPasswordChangeForm
from django.contrib.auth.views import PasswordChangeView
from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import path, reverse
from django.utils.cache import add_never_cache_headers

from accounts import rate_limits
from accounts.http.problems import Invalid, RateLimited
from accounts.services import passwords, users
from games.admin import boards, dashboard, failures

LONGEST_LOGIN = 254
UNUSED_ROUTES = ("autocomplete", "view_on_site")


class SignInForm(AdminAuthenticationForm):
    """Checks a name or email address and its password as the API does."""

    error_messages = {
        **AdminAuthenticationForm.error_messages,
        "invalid_login": "The name, address or password is wrong, or this is not a staff account.",
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        box = forms.TextInput({"autofocus": True, "autocapitalize": "none", "autocomplete": "username"})
        self.fields["username"] = forms.CharField(label="Username or email", max_length=LONGEST_LOGIN, widget=box)

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            user = users.authenticate(self.cleaned_data["username"], self.cleaned_data["password"])
            if not (user and user.is_active and user.is_staff):
                raise self.get_invalid_login_error()
            self.user_cache = user
        return self.cleaned_data


class PasswordForm(AdminPasswordChangeForm):
    """Changes the password through its service, which limits guesses and revokes the account's API tokens."""

    user: Any

    def clean_old_password(self) -> str:
        return self.cleaned_data["old_password"]

    def clean(self) -> dict[str, Any] | None:
        typed = super().clean()
        if not self.errors:
            old, new = self.cleaned_data["old_password"], self.cleaned_data["new_password1"]
            try:
                passwords.change(self.user, old, new, keep_token=0)
            except Invalid as problem:
                for field, errors in problem.extra["errors"].items():
                    self.add_error("old_password" if field == "current_password" else "new_password1", errors)
        return typed

    def save(self, commit: bool = True) -> Any:
        self.user.refresh_from_db()
        return self.user


class Panel(admin.AdminSite):
    site_header = site_title = "Solitaire admin"
    enable_nav_sidebar = False
    index_template = "admin/panel/dashboard.html"
    login_form = SignInForm

    def __init__(self, name: str = "admin") -> None:
        super().__init__(name)
        self.package_models: list[type[Model]] = []  # their pages are Django's usual ones

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        @wraps(view)
        def with_failure_pages(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            try:
                return view(request, *args, **kwargs)
            except PermissionDenied:
                return failures.forbidden(request)
            except Http404:
                return failures.not_found(request)

        return super().admin_view(with_failure_pages, cacheable)

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        return super().each_context(request) | {"menu": self._menu(request)}

    def _menu(self, request: HttpRequest) -> list[tuple[str, str]]:
        """Labels and addresses, in the order in which the pages were registered."""
        menu = [("Boards", reverse("admin:boards"))] if request.user.has_perm(boards.PERMISSION) else []
        for model, page in self._registry.items():
            if page.has_view_or_change_permission(request):
                label = getattr(page, "heading", "") or str(model._meta.verbose_name_plural).capitalize()
                menu.append((label, reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")))
        return menu

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> Any:
        return redirect("admin:index")

    def get_urls(self) -> list[Any]:
        unused = () if self.package_models else UNUSED_ROUTES
        djangos = [url for url in super().get_urls() if getattr(url, "name", None) not in unused]
        return [path("boards/", self.admin_view(self.boards_view), name="boards"), *djangos]

    def boards_view(self, request: HttpRequest) -> TemplateResponse:
        return TemplateResponse(
            request, "admin/panel/boards.html", self.each_context(request) | boards.context(request)
        )

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        return super().index(request, dashboard.context(request))

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        if request.method not in ("GET", "HEAD"):  # Django's form view takes PUT too
            try:
                rate_limits.spend("login", request)
                rate_limits.spend_sign_in(request.POST.get("username", "").strip()[:LONGEST_LOGIN], request)
            except RateLimited as refusal:
                return self._too_many_attempts(request, refusal)
        return super().login(request, extra_context)

    def password_change(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        view = PasswordChangeView.as_view(
            form_class=PasswordForm,
            success_url=reverse("admin:password_change_done"),
            extra_context=self.each_context(request),
        )
        try:
            return view(request)
        except RateLimited as refusal:
            return self._too_many_attempts(request, refusal)

    def _too_many_attempts(self, request: HttpRequest, refusal: RateLimited) -> HttpResponse:
        seconds = refusal.extra["retry_after"]
        context = {**self.each_context(request), "title": "Too many attempts", "seconds": seconds}
        response = TemplateResponse(request, "admin/panel/too_many_attempts.html", context, status=refusal.status)
        response["Retry-After"] = seconds
        add_never_cache_headers(response)
        return response
