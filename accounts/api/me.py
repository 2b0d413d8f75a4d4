"""The routes under /me."""

from typing import Any, TypedDict, get_type_hints

from rest_framework.response import Response

from accounts import errors
from accounts.api import inputs, replies
from accounts.api.auth import TAG
from accounts.http.operations import Call, Endpoint, Operation
from accounts.http.paging import Page, PageQuery, newest_first
from accounts.http.problems import AccountRequired, RateLimited
from accounts.services import tokens, users
from accounts.services.account_data import account_data


class Me(Endpoint):
    @Operation("getMe", TAG, replies.User)
    def get(self, call: Call) -> replies.User:
        """Read my account."""
        return replies.user(call.user)

    @Operation(
        "updateMe",
        TAG,
        replies.User,
        body=inputs.ProfileRequest,
        errors=(AccountRequired, errors.WrongPassword, errors.UsernameTaken, errors.EmailTaken, RateLimited),
        examples={"Rename": {"username": "player two"}},
    )
    def patch(self, call: Call) -> replies.User:
        """Change my name or email address."""
        data = call.data
        changes = {"username": data.get("username"), "email": data.get("email")}
        return replies.user(
            users.update_profile(call.user, **changes, current_password=data.get("current_password", ""))
        )

    @Operation("deleteMe", TAG, statuses=(204,), errors=(errors.OperatorAccount,))
    def delete(self, call: Call) -> None:
        """Delete my account.

        Its games, results and leaderboard places go with it. This cannot be undone.
        """
        users.delete(call.user)


class MySettings(Endpoint):
    @Operation("getSettings", TAG, replies.Settings)
    def get(self, call: Call) -> replies.Settings:
        """Read my settings."""
        return replies.settings_of(call.user)

    @Operation(
        "updateSettings", TAG, replies.Settings, body=inputs.SettingsRequest, examples={"Face up": {"face_up": True}}
    )
    def patch(self, call: Call) -> replies.Settings:
        """Change my settings."""
        return replies.settings_of(users.update_settings(call.user, call.data))


class MyTokens(Endpoint):
    @Operation("listTokens", TAG, Page[replies.Token], query=PageQuery)
    def get(self, call: Call) -> Page[replies.Token]:
        """List my sign-ins, newest first."""
        page = newest_first(call, tokens.live(call.user))
        return {"results": [replies.token(row, call.token_id) for row in page["results"]], "next": page["next"]}


class MyToken(Endpoint):
    @Operation("revokeToken", TAG, statuses=(204,))
    def delete(self, call: Call, id: int) -> None:
        """Revoke one of my sign-ins."""
        tokens.revoke(call.user, id)


_EXPORT_FIELDS: dict[str, Any] = {"user": replies.User, "tokens": list[replies.Token]}
Export = TypedDict("Export", _EXPORT_FIELDS | get_type_hints(account_data().Export))  # type: ignore[misc]


class MyExport(Endpoint):
    @Operation("exportMyData", TAG, Export, limit="export")
    def get(self, call: Call) -> Response:
        """Download all that the service keeps about me."""
        data = {
            "user": replies.user(call.user),
            "tokens": [replies.token(row, call.token_id) for row in call.user.tokens.order_by("pk")],
            **account_data().export(call.user),
        }
        return Response(data, headers={"Content-Disposition": 'attachment; filename="solitaire-export.json"'})
