"""System checks of what packages have added."""

from typing import Any

from django.core import checks
from drf_spectacular.generators import SchemaGenerator

from accounts.models import User
from accounts.services import account_data
from config.packages.found import APPS
from games.packages import PackageError, package_of


def check_players_data(**_: Any) -> list[checks.CheckMessage]:
    covered = {model for module in account_data.modules() for model in getattr(module, "MODELS", ())}
    return [
        checks.Warning(
            f"The package {package_of(app.entry)} keeps rows for a player that no export has, and that a guest loses "
            "on signing in.",
            hint=f"Look after them in {app.name}.account_data, and list the model in its MODELS.",
            obj=model,
            id="solitaire.W001",
        )
        for app in APPS
        for model in app.config.get_models()
        if model not in covered and not model._meta.proxy
        if any(field.related_model is User for field in model._meta.fields)
    ]


def check_schema(**_: Any) -> list[checks.CheckMessage]:
    """A type that cannot be described, or that is named like another, would take the whole schema down."""
    try:
        SchemaGenerator().get_schema(public=True)
    except PackageError:
        raise
    except Exception as error:
        names = ", ".join(dict.fromkeys(package_of(app.entry) for app in APPS))
        raise PackageError(f"The API's schema cannot be made with the types of {names}. {error}") from error
    return []
