"""The routes under /auth."""

from accounts import errors, rate_limits
from accounts.api import inputs, replies
from accounts.http.operations import Access, Call, Endpoint, Operation
from accounts.services import passwords, users

TAG = "Accounts"


class Guest(Endpoint):
    @Operation("createGuest", TAG, replies.SignedIn, (201,), Access.SIGN_IN, limit="guest")
    def post(self, call: Call) -> replies.SignedIn:
        """Start as a guest.

        A guest can play everything but the daily. One who never makes a move is removed after 30 days.
        """
        return replies.signed_in(*users.create_guest(call.device))


class Register(Endpoint):
    @Operation(
        "register",
        TAG,
        replies.SignedIn,
        (201,),
        Access.PUBLIC,
        limit="register",
        body=inputs.RegisterRequest,
        errors=(errors.UsernameTaken, errors.EmailTaken),
        examples={"Register": {"username": "player one", "password": "seven piles of cards", "email": "p@example.com"}},
    )
    def post(self, call: Call) -> replies.SignedIn:
        """Register.

        With a guest's token, that guest becomes the account and keeps its games. The new token replaces the guest's.
        """
        username, password, email = call.data["username"], call.data["password"], call.data.get("email", "")
        return replies.signed_in(*users.register(username, password, email, caller=call.viewer, device=call.device))


class Login(Endpoint):
    @Operation(
        "login",
        TAG,
        replies.SignedIn,
        access=Access.SIGN_IN,
        limit="login",
        body=inputs.LoginRequest,
        errors=(errors.InvalidCredentials, errors.AccountBanned),
        examples={"By name": {"login": "player one", "password": "seven piles of cards"}},
    )
    def post(self, call: Call) -> replies.SignedIn:
        """Sign in.

        With a guest's token, the guest's games move to the account and the guest is removed.
        """
        rate_limits.spend_sign_in(call.data["login"], call.request)
        return replies.signed_in(*users.sign_in(**call.data, caller=call.viewer, device=call.device))


class Logout(Endpoint):
    @Operation("logout", TAG, statuses=(204,))
    def post(self, call: Call) -> None:
        """Revoke this token."""
        call.user.tokens.filter(pk=call.token_id).delete()


class ChangePassword(Endpoint):
    @Operation(
        "changePassword",
        TAG,
        statuses=(204,),
        access=Access.REGISTERED,
        limit="login",
        body=inputs.ChangePasswordRequest,
        errors=(errors.WrongPassword,),
        examples={"Change": {"current_password": "seven piles of cards", "new_password": "three peaks of cards"}},
    )
    def post(self, call: Call) -> None:
        """Change the password.

        Every other token of the account is revoked.
        """
        passwords.change(call.user, **call.data, keep_token=call.token_id)


class RequestReset(Endpoint):
    @Operation(
        "requestPasswordReset",
        TAG,
        statuses=(202,),
        access=Access.SIGN_IN,
        limit="reset",
        body=inputs.ResetRequest,
        examples={"Reset": {"email": "p@example.com"}},
    )
    def post(self, call: Call) -> None:
        """Ask for a password reset mail.

        The reply is the same whether or not the address has an account.
        """
        passwords.request_reset(call.data["email"])


class ConfirmReset(Endpoint):
    @Operation(
        "confirmPasswordReset",
        TAG,
        statuses=(204,),
        access=Access.SIGN_IN,
        limit="login",
        body=inputs.ConfirmResetRequest,
        errors=(errors.InvalidResetToken,),
        examples={"Confirm": {"token": "the code from the mail", "new_password": "three peaks of cards"}},
    )
    def post(self, call: Call) -> None:
        """Set a new password with the mailed token.

        The token works once, within an hour. Every sign-in of the account is revoked.
        """
        passwords.confirm_reset(**call.data)
