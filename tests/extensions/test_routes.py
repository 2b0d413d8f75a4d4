import sys
from importlib.metadata import EntryPoint
from types import ModuleType

import pytest
from django.urls import include, path, re_path
from rest_framework import routers, viewsets

from accounts.http.operations import Call, Endpoint, Operation
from config import urls
from config.packages import routes
from config.packages.found import PackageApp
from games.packages import PackageError


def view(request, **_):
    raise NotImplementedError


class Copycat(Endpoint):
    @Operation("listServiceEvents", "Shop")
    def get(self, call: Call) -> None: ...


class Items(viewsets.ViewSet):
    list = retrieve = view


def router():
    made = routers.DefaultRouter(trailing_slash=False)
    made.register("items", Items, basename="item")
    return made.urls


@pytest.fixture
def mount(monkeypatch):
    """Takes the patterns of each package."""

    def of_packages(*patterns):
        apps = [PackageApp(EntryPoint("main", f"shop{n}", ""), f"shop{n}", "") for n in range(len(patterns))]
        for app, own in zip(apps, patterns, strict=True):
            monkeypatch.setitem(sys.modules, app.name, ModuleType(app.name))
            monkeypatch.setitem(sys.modules, f"{app.name}.urls", ModuleType("urls"))
            sys.modules[f"{app.name}.urls"].urlpatterns = own
        monkeypatch.setattr(PackageApp, "has", lambda *_: True)
        monkeypatch.setattr(routes, "APPS", apps)
        return routes.of_packages(urls.urlpatterns)

    return of_packages


@pytest.mark.parametrize(
    ("pattern", "taken_by"),
    [
        (path("me/stats", view), "/api/v1/me/stats"),
        (path("me/", include([path("stats", view)])), "/api/v1/me/stats"),
        (re_path(r"^me/stats$", view), "/api/v1/me/stats"),
        (path("sessions/<str:name>", view), "/api/v1/sessions/<uuid:id>"),
        (path("games/golf", view), "/api/v1/games/<str:game>"),
        (path("games/<slug:game>/leaderboards/levels", view), "/api/v1/games/<str:game>/leaderboards/<str:board>"),
        (path("news", Copycat.as_view()), "/api/v1/service/events"),
    ],
    ids=str,
)
def test_one_of_ours_cannot_be_taken(mount, pattern, taken_by):
    with pytest.raises(PackageError, match=f"package shop0 .* is taken by {taken_by} of solitaire-server"):
        mount([pattern])


def test_nor_can_another_packages(mount):
    with pytest.raises(PackageError, match=r"shop1 .* /api/v1/levels/<int:n> is taken by /api/v1/levels/<id> of shop0"):
        mount([path("levels/<id>", view)], [path("levels/<int:n>", view)])


def test_routes_beside_those_are_free(mount):
    beside = ["sessions/recent", "sessions/<uuid:id>/stars", "games/<game>/levels", "levels/next", "100%/<path:rest>"]
    first, second = mount([path(route, view) for route in beside], [path("levels/<slug:name>", view), *router()])
    assert first.resolve("api/v1/sessions/recent").func is view
    assert second.resolve("api/v1/items/7").kwargs == {"pk": "7"}
