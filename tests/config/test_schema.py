from pathlib import Path

import yaml
from django.core.management import call_command
from django.test import Client
from jsonschema import Draft202012Validator

COMMITTED = Path(__file__).parents[2] / "docs" / "openapi.yaml"
DOCUMENT = yaml.safe_load(COMMITTED.read_text())


def nodes(node):
    if isinstance(node, dict):
        yield node
    for inner in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        yield from nodes(inner)


def test_the_committed_schema_is_current_valid_and_free_of_warnings(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", file=tmp_path / "openapi.yaml")
    assert (tmp_path / "openapi.yaml").read_text() == COMMITTED.read_text(), "Run `make schema`."
    assert Client().get("/api/schema").json() == DOCUMENT


def test_the_schema_is_made_once_whatever_is_asked(monkeypatch):
    Client().get("/api/schema")
    monkeypatch.delattr("drf_spectacular.generators.SchemaGenerator.get_schema")
    assert Client().get("/api/schema?version=%0A&lang=x").json() == DOCUMENT


def test_no_object_is_bare():
    objects = [node for node in nodes(DOCUMENT) if node.get("type") == "object"]
    assert [node for node in objects if not node.get("properties") and not node.get("additionalProperties")] == []


def test_boards_and_events_are_discriminated_unions():
    schemas = DOCUMENT["components"]["schemas"]
    assert set(schemas["Session"]["discriminator"]["mapping"]) == {"russian-point", "tripeaks"}
    assert set(schemas["Event"]["discriminator"]["mapping"]) == {"move", "flip", "hide"}
    assert schemas["TriPeaksSession"]["properties"]["board"] == {"$ref": "#/components/schemas/TriPeaksBoard"}


def test_every_body_has_an_example_and_every_example_fits():
    bodies = [node["requestBody"]["content"]["application/json"] for node in nodes(DOCUMENT) if "requestBody" in node]
    assert all("examples" in body for body in bodies)
    for node in nodes(DOCUMENT):
        if "schema" in node:
            validator = Draft202012Validator({**node["schema"], "components": DOCUMENT["components"]})
            for example in node.get("examples", {}).values():
                validator.validate(example["value"])
            if "example" in node:
                validator.validate(node["example"])
