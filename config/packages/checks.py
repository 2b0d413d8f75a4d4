"""System checks of what packages have added."""

from typing import Any

from django.core import checks
from django.db import models
from drf_spectacular.generators import SchemaGenerator

from accounts.models import User
from accounts.services import account_data
from config.packages.found import APPS, PackageApp
from games.packages import PackageError, package_of

_REFUSING = (models.PROTECT, models.RESTRICT)


def check_players_data(**_: Any) -> list[checks.CheckMessage]:
    covered = {model for module in account_data.modules() for model in getattr(module, "MODELS", ())}
    found: list[checks.CheckMessage] = []
    going = _deleted_with_a_player()
    for app in APPS:
        for model in (model for model in app.config.get_models() if not model._meta.proxy):
            fields = (*model._meta.fields, *model._meta.many_to_many)
            if model not in covered and any(field.related_model is User for field in fields):
                found.append(_forgotten(app, model))
            keys = (field for field in fields if isinstance(field, models.ForeignKey) and field.related_model in going)
            found += [_in_the_way(app, key) for key in keys if key.remote_field.on_delete in _REFUSING]
    return found


def _deleted_with_a_player() -> list[Any]:
    going: list[Any] = [User]
    for model in going:
        links = (link for link in model._meta.get_fields(include_hidden=True) if isinstance(link, models.ManyToOneRel))
        going += {link.related_model for link in links if link.on_delete is models.CASCADE} - {*going}
    return going


def _forgotten(app: PackageApp, model: type[models.Model]) -> checks.Warning:
    return checks.Warning(
        f"The package {package_of(app.entry)} keeps rows for a player that no export has, and that a guest loses "
        "on signing in.",
        hint=f"Look after them in {app.name}.account_data, and list the model in its MODELS.",
        obj=model,
        id="solitaire.W001",
    )


def _in_the_way(app: PackageApp, key: Any) -> checks.Error:
    return checks.Error(
        f"The package {package_of(app.entry)} has a key that would stop a player's deletion and a guest's sign-in.",
        hint="Use on_delete=CASCADE, or SET_NULL for a row that must outlast the player.",
        obj=key,
        id="solitaire.E002",
    )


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
