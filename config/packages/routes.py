"""Packages' routes. They come after the service's own, which therefore cost what they did."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from django.contrib.admindocs.views import simplify_regex
from django.urls import URLPattern, URLResolver, include, path

from config.packages.found import APPS
from games.packages import Unfit, blaming, package_of

_PARAMETER = re.compile(r"<[^>]*>")
_SAMPLE_VALUES = ("1", "x", "00000000-0000-4000-8000-000000000000")
_MOST_PARAMETERS_SAMPLED = 5

Pattern = URLPattern | URLResolver


class _Route(NamedTuple):
    owner: str
    text: str
    pattern: Pattern  # one that holds only this route
    operation_ids: set[str]

    @property
    def shape(self) -> str:
        return _PARAMETER.sub("<>", self.text)

    def takes(self, url: str) -> bool:
        return _takes(self.pattern, url)

    def samples(self) -> list[str]:
        """Addresses that it answers."""
        count = self.shape.count("<>")
        fillings = product(_SAMPLE_VALUES, repeat=count) if count <= _MOST_PARAMETERS_SAMPLED else ()
        template = self.shape.removeprefix("/").replace("%", "%%").replace("<>", "%s")
        return [url for values in fillings if self.takes(url := template % values)]


def of_packages(ours: Sequence[Pattern]) -> list[Pattern]:
    """Raises PackageError for a route that is taken."""
    added: list[Pattern] = []
    known = [*_routes(ours, "solitaire-server")] if APPS else []
    for app in APPS:
        if urls := app.load("urls"):
            with blaming(app.entry):
                added.append(path("api/v1/", include(urls)))
                for route in _routes(added[-1:], package_of(app.entry)):
                    _check_is_free(route, known)
                    known.append(route)
    return added


def _routes(patterns: Sequence[Pattern], owner: str, prefix: str = "") -> Iterator[_Route]:
    for one in patterns:
        text = prefix + simplify_regex(str(one.pattern)).removeprefix("/")
        if isinstance(one, URLPattern):
            yield _Route(owner, "/" + text, one, _operation_ids(one))
        else:
            for inner in _routes(one.url_patterns, owner, text):
                yield inner._replace(pattern=URLResolver(one.pattern, [inner.pattern]))


def _operation_ids(pattern: URLPattern) -> set[str]:
    view = getattr(pattern.callback, "cls", None)
    handlers = (getattr(view, method, None) for method in getattr(view, "http_method_names", ()))
    return {handler.operation.id for handler in handlers if hasattr(handler, "operation")}  # type: ignore[union-attr]


def _takes(pattern: Pattern, url: str) -> bool:
    match = pattern.pattern.match(url)
    if match is None or isinstance(pattern, URLPattern):
        return match is not None
    return any(_takes(inner, match[0]) for inner in pattern.url_patterns)


def _check_is_free(route: _Route, known: Sequence[_Route]) -> None:
    """A route is taken if an earlier one has its path in the schema, or would get every request meant for it."""
    samples = route.samples()
    for other in known:
        if other.shape == route.shape or (samples and all(map(other.takes, samples))):
            raise Unfit(f"Its route {route.text} is taken by {other.text} of {other.owner}.")
        if twice := sorted(route.operation_ids & other.operation_ids):
            raise Unfit(f"The operation id {twice[0]!r} of {route.text} is taken by {other.text} of {other.owner}.")
