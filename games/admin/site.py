"""The admin site: its first page, and sign-in under the same limits and services as the API's."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.forms import AdminPasswordChangeForm
from django.contrib.auth.views import PasswordChangeView
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.cache import add_never_cache_headers

from accounts import rate_limits
from accounts.http.problems import Invalid, RateLimited
from accounts.services import passwords
from games.admin import dashboard

LONGEST_LOGIN = 254
UNUSED_ROUTES = ("autocomplete", "view_on_site")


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

    def get_urls(self) -> list[Any]:
        return [url for url in super().get_urls() if getattr(url, "name", None) not in UNUSED_ROUTES]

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
