"""Levels of access to the admin panel. Viewers and operators get their permissions from a group each."""

from collections.abc import Collection

from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db import models, transaction
from django.db.models import Q

from accounts.models import User
from accounts.services import users
from games.models import Action, OperatorAction
from games.services.operations.log import authorize
from games.services.operations.permissions import Refused


class Access(models.TextChoices):
    NONE = "none", "No access"
    VIEWER = "viewer"
    OPERATOR = "operator"
    SUPERUSER = "superuser"


GROUPS = {Access.VIEWER: "Viewers", Access.OPERATOR: "Operators"}
_OPERATE = Q(content_type__app_label="games", codename="operate")


def fill_groups(shown: Collection[type[models.Model]], editable: Collection[type[models.Model]] = ()) -> None:
    """Let both groups view these models, and operators edit some. Permissions that a studio has added stay."""
    for app in {model._meta.app_config for model in shown}:
        create_permissions(app, verbosity=0)  # Django may not have come to this app yet
    view, edit = _permissions(shown, "view"), _permissions(editable, "add", "change", "delete")
    for level, wanted in {Access.VIEWER: view, Access.OPERATOR: view | edit | _OPERATE}.items():
        group, _ = Group.objects.get_or_create(name=GROUPS[level])
        group.permissions.add(*Permission.objects.filter(wanted))


def _permissions(over: Collection[type[models.Model]], *verbs: str) -> Q:
    found = Q(pk__in=[])
    for model in over:
        names = [f"{verb}_{model._meta.model_name}" for verb in verbs]
        found |= Q(content_type__app_label=model._meta.app_label, codename__in=names)
    return found


def access_of(user: User) -> Access:
    if not user.is_staff:
        return Access.NONE
    if user.is_superuser:
        return Access.SUPERUSER
    # Not `has_perm`, which is false during a ban.
    operates = Permission.objects.filter(_OPERATE, Q(group__user=user) | Q(user=user)).exists()
    return Access.OPERATOR if operates else Access.VIEWER


@transaction.atomic
def set_access(operator: User, user: User, *, access: str, reason: str) -> OperatorAction:
    log = authorize(operator, Action.SET_ACCESS, reason)
    user, level = users.lock(user.pk), Access(access)
    if user == operator:
        raise Refused("You cannot change your own access.")
    if user.is_guest:
        raise Refused("A guest has no password, so cannot be staff.")
    summary = f"Changed the access of {user.username} from “{access_of(user).label}” to “{level.label}”."
    user.is_staff, user.is_superuser = level != Access.NONE, level == Access.SUPERUSER
    user.save(update_fields=["is_staff", "is_superuser"])
    user.user_permissions.clear()
    user.groups.remove(*Group.objects.filter(name__in=GROUPS.values()))
    if level in GROUPS:
        user.groups.add(Group.objects.get(name=GROUPS[level]))
    return log.write(user, summary)
