"""The admin panel. The pages of `accounts` are here too, as they show a player's games."""

from typing import Any

from django.apps import AppConfig
from django.contrib.admin import ModelAdmin
from django.contrib.auth.models import Group
from django.db import connection
from django.db.models import Model
from django.db.models.signals import post_migrate
from django.dispatch import receiver

from accounts.models import DeniedWord, User
from games.admin.contests import ContestAdmin
from games.admin.deals import DailyAdmin, DealAdmin
from games.admin.denied_words import DeniedWordAdmin
from games.admin.log import LogAdmin
from games.admin.reports import ReportedPlayerAdmin
from games.admin.results import FlaggedResultAdmin, ResultAdmin
from games.admin.series import SeriesAdmin
from games.admin.service_keys import ServiceKeyAdmin
from games.admin.sessions import SessionAdmin
from games.admin.site import Panel
from games.admin.users import UserAdmin
from games.models import DailyDeal, Deal, FlaggedResult, GameSession, OperatorAction, Result, ServiceKey
from games.models.contests import Contest
from games.models.operations import ReportedPlayer
from games.models.series import EventSeries
from games.services.operations import access

panel = Panel()
panel.register(User, UserAdmin)
panel.register(ReportedPlayer, ReportedPlayerAdmin)
panel.register(FlaggedResult, FlaggedResultAdmin)
panel.register(Result, ResultAdmin)
panel.register(GameSession, SessionAdmin)
panel.register(Contest, ContestAdmin)
panel.register(EventSeries, SeriesAdmin)
panel.register(DailyDeal, DailyAdmin)
panel.register(Deal, DealAdmin)
panel.register(DeniedWord, DeniedWordAdmin)
panel.register(ServiceKey, ServiceKeyAdmin)
panel.register(OperatorAction, LogAdmin)


def add_package_page(model: type[Model], page: type[ModelAdmin]) -> None:
    panel.register(model, page)
    panel.package_models += [model, *(inline.model for inline in page.inlines)]


@receiver(post_migrate)
def let_staff_see_every_page(sender: AppConfig, **signal: Any) -> None:
    """After each `migrate`, so that a page added by an upgrade opens to the viewers and operators there are."""
    if sender.label == "games" and Group._meta.db_table in connection.introspection.table_names():
        access.fill_groups([*panel._registry, *panel.package_models], editable=panel.package_models)
