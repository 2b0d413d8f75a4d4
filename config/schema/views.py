"""Serving the schema, and the way to its page."""

from functools import cache
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.http.operations import Endpoint


@cache
def _document() -> dict[str, Any]:
    """Made once a process: it is slow, and anyone may ask for it."""
    return SchemaGenerator().get_schema(public=True)


class Schema(Endpoint):
    @extend_schema(exclude=True)
    def get(self, request: Request) -> Response:
        return Response(_document())


class ToDocs(Endpoint):
    @extend_schema(exclude=True)
    def get(self, request: Request) -> HttpResponse:
        return redirect("docs")
