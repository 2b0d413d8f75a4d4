"""Reading request bodies and queries, within stated bounds."""

import json
from collections.abc import Iterable, Mapping
from typing import IO, Any

from rest_framework import serializers
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from accounts.http.problems import BodyTooLarge, MalformedJSON

MAX_BODY_BYTES = 32 * 1024
MAX_NESTING = 8


class BoundedJSONParser(BaseParser):
    media_type = "application/json"

    def parse(
        self, stream: IO[bytes], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        body = stream.read(MAX_BODY_BYTES + 1)
        if len(body) > MAX_BODY_BYTES:
            raise BodyTooLarge(f"A body may hold at most {MAX_BODY_BYTES} bytes.")
        too_deep = f"The body nests more than {MAX_NESTING} levels deep."
        try:
            data = json.loads(body)
        except RecursionError:
            raise MalformedJSON(too_deep) from None
        except ValueError as error:
            raise MalformedJSON(f"The body is not valid JSON: {error}.") from None
        if _is_deeper_than(data, MAX_NESTING):
            raise MalformedJSON(too_deep)
        if not isinstance(data, dict):
            raise MalformedJSON("The body must be a JSON object.")
        return data


def _is_deeper_than(value: Any, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper_than(item, levels - 1) for item in inner)


class AlwaysJSON(DefaultContentNegotiation):
    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


# Comments, not docstrings: the schema would repeat a docstring for every subclass.
class Input(serializers.Serializer[Any]):
    pass  # a request's body or query, whose unknown fields are ignored


class StrictInput(Input):
    # For input whose fields are optional, where a misspelt one would otherwise pass unnoticed.
    def to_internal_value(self, data: Any) -> Any:
        if unknown := [name for name in data if name not in self.fields]:
            message = f"Unknown field. The fields are: {', '.join(self.fields)}."
            raise serializers.ValidationError({name[:50]: [message] for name in unknown[:10]})
        return super().to_internal_value(data)
