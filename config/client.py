"""The page of the reference client. All else that it needs is static files and the public API."""

from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

# Trusted types make the browser refuse innerHTML and its kin, so a player's name cannot become markup.
CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)


def _modules() -> list[str]:
    """Named in the page, so that the browser need not find them one level of imports at a time."""
    static = Path(apps.get_app_config("games").path) / "static"
    return sorted(path.relative_to(static).as_posix() for path in static.glob("client/js/**/*.js"))


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    if not settings.SOLITAIRE_CLIENT:
        raise Http404
    response = render(request, "client/index.html", {"modules": _modules()})
    response["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
    response["Cache-Control"] = "no-cache"
    return response
