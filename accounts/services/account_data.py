"""The link to what other apps keep for an account. The ACCOUNT_DATA setting names the module that provides it."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any, Protocol, cast

from django.conf import settings
from django.db.models import QuerySet

from accounts.models import User


class AccountData(Protocol):
    Export: type  # the TypedDict that `export` returns

    def adopt(self, guest: User, user: User) -> None:
        """Move a guest's data to an account. Both are locked, and the guest is deleted next."""

    def account_changed(self, user: User) -> None:
        """The locked account has registered, been banned or been let back in."""

    def export(self, user: User) -> Mapping[str, Any]: ...

    def without_activity(self, users: QuerySet[User]) -> QuerySet[User]: ...


def account_data() -> AccountData:
    return cast(AccountData, import_module(settings.ACCOUNT_DATA))
