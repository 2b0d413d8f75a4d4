"""An app that was written against the release's schema keeps working."""

import copy
import subprocess
from pathlib import Path
from typing import get_args

import pytest
import yaml
from django.test import Client

from games.registry import GAMES
from games.rules.protocol import SlotKind
from tests import release
from tests.config.compatibility import breaks

IN_PLACE_OF_NO_REPLY = "503.code: may be service_unavailable"  # where the release hung up or stalled
# An old app never meets these: it asks for no contest or practice, and cannot sign in to an account with no password.
ONLY_FOR_NEW_APPS = [
    "createSession 403.code: may be cannot_enter",
    *(f"createSession 409.code: may be {code}" for code in ("contest_closed", "contest_not_open", "too_many_contests")),
    *(f"createSession 409.code: may be {code}" for code in ("daily_not_over", "switched_off")),
    *(f"{operation} 403.code: may be recent_sign_in_required" for operation in ("changePassword", "updateMe")),
]


def schema_of(commit):
    text = subprocess.check_output(["git", "show", f"{commit}:docs/openapi.yaml"], cwd=Path(__file__).parent)
    return yaml.safe_load(text)


@pytest.fixture(scope="module")
def released():
    return schema_of(release.FIRST)


def breaks_since(released):
    """But for the games that a reply names only when asked (tests/api/test_old_apps.py), and their kinds of slot."""
    unasked = [game for game in GAMES.values() if game.listed_unasked]
    new_kinds = {*get_args(SlotKind)} - {slot["kind"] for game in unasked for slot in game.rules.slots}
    asked_for = (
        *(f": may be {slug}" for slug, game in GAMES.items() if game not in unasked),
        *(f"slots[].kind: may be {kind}" for kind in new_kinds),
    )
    return [line for line in breaks(released, Client().get("/api/schema").json()) if not line.endswith(asked_for)]


def test_the_schema_keeps_all_that_the_second_release_promised():
    assert breaks_since(schema_of(release.SECOND)) == []


def test_the_schema_keeps_all_that_the_release_promised(released):
    found = breaks_since(released)
    assert [line for line in found if not line.endswith(IN_PLACE_OF_NO_REPLY)] == sorted(ONLY_FOR_NEW_APPS)


@pytest.mark.parametrize(
    ("model", "change", "expected"),
    [
        ("User", lambda model: model["properties"].pop("email"), "getMe 200.email: removed"),
        ("User", lambda model: model["required"].remove("id"), "getMe 200.id: may be missing"),
        ("User", lambda model: model["properties"]["id"].update(type=["integer", "null"]), "getMe 200.id: may be null"),
        ("GameSlug", lambda model: model["enum"].append("spider"), "getGame 200.slug: may be spider"),
        ("HideEvent", lambda model: model["properties"].pop("at"), "undo 200.events[].at: removed"),
        ("StepsRequest", lambda model: model["required"].append("steps"), "undo.steps: required"),
        ("StepsRequest", lambda model: model["properties"]["steps"].update(maximum=5), "undo.steps: tighter maximum"),
        ("NewSessionRequest", lambda model: model["properties"]["deal"]["enum"].pop(), "createSession.deal: refuses"),
    ],
)
def test_a_break_is_noticed(released, model, change, expected):
    changed = copy.deepcopy(released)
    change(changed["components"]["schemas"][model])
    assert any(line.startswith(expected) for line in breaks(released, changed))


def test_a_removed_route_is_noticed(released):
    changed = copy.deepcopy(released)
    del changed["paths"]["/api/v1/me"]["delete"]
    assert breaks(released, changed) == ["deleteMe: removed or renamed"]
