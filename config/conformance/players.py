"""A client of the API, as the tests use it."""

import json
from typing import TYPE_CHECKING, Any, Self, TypeAlias
from urllib.parse import urlsplit

from django.test import Client
from django.utils import timezone

from config.conformance import contract
from config.conformance.contract import Response

if TYPE_CHECKING:
    from accounts.models import User
    from games.models import GameSession

PASSWORD = "seven piles of cards"

Json: TypeAlias = dict[str, Any]


def problem(response: Response) -> tuple[int, str]:
    """The status and code of a refusal."""
    assert response.headers["Content-Type"] == "application/problem+json", response.content
    return response.status_code, response.json()["code"]


def ok(response: Response, status: int = 200) -> Any:
    assert response.status_code == status, response.content
    return response.json() if getattr(response, "streaming", False) or response.content else None


def stored(session: Json) -> "GameSession":
    from games.models import GameSession

    return GameSession.objects.get(pk=session["id"])


def winning_line(session: Json) -> list[str]:
    """From where the session stands, found without asking for a hint."""
    from games import analysis
    from games.registry import GAMES

    game = GAMES[session["game"]]
    solution = analysis.solve(game, stored(session).position(), game.solver.deep_budget)
    assert solution.verdict == "winnable"
    return solution.moves


class Player:
    def __init__(self, token: str | None = None) -> None:
        self.token = token

    @classmethod
    def guest(cls) -> Self:
        return cls(ok(cls().post("/auth/guest"), 201)["token"])

    @classmethod
    def registered(cls, name: str, **fields: Any) -> Self:
        return cls().register(name, **fields)

    def register(self, name: str, **fields: Any) -> Self:
        self.token = ok(self.post("/auth/register", username=name, password=PASSWORD, **fields), 201)["token"]
        return self

    def login(self, login: str, password: str = PASSWORD) -> Self:
        self.token = ok(self.post("/auth/login", login=login, password=password))["token"]
        return self

    @property
    def user(self) -> "User":
        from accounts.services import tokens

        found = tokens.use(self.token or "")
        assert found, "The player is not signed in."
        return found[0]

    def request(
        self, method: str, path: str, body: Any = None, *, headers: dict[str, str] | None = None, **options: Any
    ) -> Response:
        """`path` is under /api/v1, or a whole URL. Bytes are sent as they are."""
        url = path if path.startswith("http") else "/api/v1" + path
        data = body if isinstance(body, bytes) else json.dumps(body) if body else ""
        headers = ({"Authorization": f"Bearer {self.token}"} if self.token else {}) | (headers or {})
        options.setdefault("content_type", "application/json")
        response = Client().generic(method.upper(), url, data, headers=headers, **options)
        contract.check(method, urlsplit(url).path, response)
        return response

    def get(self, path: str, **query: Any) -> Response:
        return self.request("get", path, query_params=query or None)

    def post(self, path: str, **body: Any) -> Response:
        return self.request("post", path, body)

    def put(self, path: str, **body: Any) -> Response:
        return self.request("put", path, body)

    def patch(self, path: str, **body: Any) -> Response:
        return self.request("patch", path, body)

    def delete(self, path: str) -> Response:
        return self.request("delete", path)

    def start(self, game: str = "russian-point", **wish: Any) -> Json:
        return ok(self.post("/sessions", game=game, **wish), 201)

    def read(self, session: Json, part: str = "") -> Json:
        return ok(self.get(f"/sessions/{session['id']}{part}"))

    def send(self, session: Json, action: str, **body: Any) -> Response:
        return self.post(f"/sessions/{session['id']}/{action}", **{"version": session["version"], **body})

    def move(self, session: Json, *moves: str) -> Json:
        return ok(self.send(session, "moves", moves=moves))

    def undo(self, session: Json, steps: int = 1) -> Json:
        return ok(self.send(session, "undo", steps=steps))

    def abandon(self, session: Json) -> Json:
        return ok(self.send(session, "abandon"))

    def hint(self, session: Json) -> Json:
        return ok(self.post(f"/sessions/{session['id']}/hint"))

    def win(self, session: Json) -> Json:
        session = self.move(session, *winning_line(session))
        assert session["status"] == "won"
        return session

    def win_unsuspected(self, session: Json) -> Json:
        """In one request, but as if every card had been shown and played at an even pace. For tests of other things."""
        from games.models import GameSession

        row = stored(session)
        shown = None if row.shown_cards is None else 2**52 - 1
        GameSession.objects.filter(pk=row.pk).update(shown_cards=shown, paced_ms=row.ms_at(timezone.now()))
        return self.win(session)

    def board(self, game: str, board: str, **query: Any) -> Json:
        return ok(self.get(f"/games/{game}/leaderboards/{board}", **query))
