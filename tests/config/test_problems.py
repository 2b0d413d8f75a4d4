import pytest
from django.db import OperationalError
from django.test import Client

from accounts.http.parsing import MAX_BODY_BYTES
from tests.players import problem


@pytest.mark.parametrize(
    ("body", "status", "code", "cause"),
    [
        (b"{", 400, "malformed_json", "line 1"),
        (b"\xff\xfe\xfa", 400, "malformed_json", "not valid JSON"),
        (b"[]", 400, "malformed_json", "JSON object"),
        (b"null", 400, "malformed_json", "JSON object"),
        (b'{"a":' * 9 + b"1" + b"}" * 9, 400, "malformed_json", "8 levels"),
        (b"[" * 30_000, 400, "malformed_json", "8 levels"),
        (b'{"number": ' + b"9" * 5000 + b"}", 400, "malformed_json", "digits"),
        (b'{"game": "tripeaks", "number": NaN}', 400, "invalid", "number"),
        (b'{"game": "tripeaks", "number": 1e999}', 400, "invalid", "number"),
        (b'{"game": "tripeaks", "\\ud800": 1}', 400, "invalid", "Unknown field"),
        (b"", 400, "invalid", "game: This field is required"),
        (b" " * MAX_BODY_BYTES + b"{}", 413, "body_too_large", str(MAX_BODY_BYTES)),
    ],
    ids=lambda value: value[:20] if isinstance(value, bytes) else None,
)
def test_a_bad_body_is_refused_with_its_cause(guest, body, status, code, cause):
    response = guest.request("post", "/sessions", body)
    assert problem(response) == (status, code)
    assert cause in response.json()["detail"]


def test_failures_outside_any_operation_are_problems_too(guest):
    form = guest.request("post", "/sessions", b"game=tripeaks", content_type="application/x-www-form-urlencoded")
    assert problem(form) == (415, "unsupported_media_type")
    wrong_method = guest.request("put", "/sessions")
    assert (problem(wrong_method), wrong_method["Allow"]) == ((405, "method_not_allowed"), "GET, POST, HEAD, OPTIONS")
    for path in ("/api", "/api/v2/games", "/api/v1/games/", "/api/v1/sessions/1"):
        assert problem(Client().get(path)) == (404, "not_found")
    assert problem(Client().get("/api/v1/games", HTTP_HOST="elsewhere.test")) == (400, "bad_request")
    for path in ("/api/schema", "/api/docs", "/api/v1"):
        assert problem(Client(enforce_csrf_checks=True).post(path)) == (405, "method_not_allowed")
    assert Client().get("/api/v1").url == "/api/docs"


@pytest.mark.parametrize("header", ["Bearer", "Bearer \xe9\x00", "Basic b3duZXI="])
def test_a_bad_authorization_header_is_401(anyone, header):
    response = anyone.request("get", "/me", headers={"Authorization": header})
    assert (problem(response)[0], response["WWW-Authenticate"]) == (401, "Bearer")


@pytest.mark.parametrize(
    ("error", "refusal"), [(OperationalError, (503, "database_unavailable")), (KeyError, (500, "server_error"))]
)
def test_a_crash_tells_nothing_of_its_insides(monkeypatch, error, refusal):
    def crash(*_):
        raise error("inner detail")

    monkeypatch.setattr("games.api.catalogue._info", crash)
    response = Client(raise_request_exception=False).get("/api/v1/games")
    assert problem(response) == refusal
    assert "inner detail" not in response.text


def test_any_accept_header_gets_json():
    assert Client().get("/api/v1/games", HTTP_ACCEPT="text/html")["Content-Type"] == "application/json"
