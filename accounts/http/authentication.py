from django.http import HttpRequest
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from accounts.http.problems import InvalidToken, NotAuthenticated
from accounts.models import User
from accounts.services import tokens


class BearerAuthentication(BaseAuthentication):
    """Sets `request.user`, and `request.auth` to the id of the token."""

    def authenticate(self, request: Request | HttpRequest) -> tuple[User, int] | None:
        header = request.META.get("HTTP_AUTHORIZATION")
        if not header:
            return None
        scheme, _, secret = header.partition(" ")
        if scheme.lower() != "bearer":
            raise NotAuthenticated
        found = tokens.use(secret.strip())
        if found is None:
            raise InvalidToken
        return found
