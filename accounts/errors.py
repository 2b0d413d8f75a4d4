from accounts.http.problems import Invalid, Problem


class WrongPassword(Invalid):
    code, title = "wrong_password", "The current password is wrong."


class InvalidResetToken(Invalid):
    code, title = "invalid_reset_token", "The reset link is wrong, used or expired."


class InvalidCredentials(Problem):
    status, code, title = 401, "invalid_credentials", "The name, address or password is wrong."


class AccountBanned(Problem):
    status, code, title = 403, "account_banned", "This account is banned."


class OperatorAccount(Problem):
    status, code, title = 403, "operator_account", "An operator's account cannot be deleted through the API."


class UsernameTaken(Invalid):
    status, code, title = 409, "username_taken", "That name, or one that looks like it, is taken."


class EmailTaken(Invalid):
    status, code, title = 409, "email_taken", "That address belongs to another account."
