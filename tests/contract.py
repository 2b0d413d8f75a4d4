"""Checks real replies against the OpenAPI schema. Every request that a test's Player makes passes through here."""

import re
from functools import cache

from jsonschema import Draft202012Validator


@cache
def document():
    from drf_spectacular.generators import SchemaGenerator

    return _closed(SchemaGenerator().get_schema(public=True))


def _closed(node):
    """The published schema leaves room for new fields; here a field that it does not describe is a fault."""
    if isinstance(node, list):
        return [_closed(item) for item in node]
    if not isinstance(node, dict):
        return node
    extra = {"additionalProperties": False} if node.get("type") == "object" and "required" in node else {}
    return {key: _closed(value) for key, value in node.items()} | extra


@cache
def _declared(template, method, status):
    responses = document()["paths"][template][method]["responses"]
    assert str(status) in responses, f"{method} {template} answered {status}, which the schema does not list"
    response = responses[str(status)]
    if "$ref" in response:
        response = document()["components"]["responses"][response["$ref"].rpartition("/")[2]]
    return {
        content_type: Draft202012Validator(
            {**content["schema"], "components": document()["components"]},
            format_checker=Draft202012Validator.FORMAT_CHECKER,
        )
        for content_type, content in response.get("content", {}).items()
    }


def check(method, path, response):
    templates = [name for name in document()["paths"] if re.fullmatch(re.sub(r"{\w+}", "[^/]+", name), path)]
    if not templates or method not in document()["paths"][templates[0]]:
        assert response.status_code in (404, 405)
        return
    validators = _declared(templates[0], method, response.status_code)
    if validators:
        validators[response["Content-Type"]].validate(response.json())
    else:
        assert not response.content


def forget():
    """For a test that changes what the schema is made from."""
    document.cache_clear()
    _declared.cache_clear()
