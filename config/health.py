from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from games.selectors.supply import shortages


@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"status": "ok"})


@require_safe
def readyz(request: HttpRequest) -> JsonResponse:
    """Redis is no part of being ready: play goes on without it."""
    if missing := shortages():
        return JsonResponse({"status": "starting", "waiting_for": missing}, status=503, headers={"Retry-After": "1"})
    return JsonResponse({"status": "ok"})
