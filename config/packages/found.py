"""The apps that packages name by entry point."""

from importlib import import_module
from importlib.metadata import EntryPoint
from types import ModuleType
from typing import NamedTuple

from django.apps import AppConfig, apps
from django.conf import settings
from django.utils.module_loading import module_has_submodule

from games.packages import APPS_GROUP, blaming, entries


class PackageApp(NamedTuple):
    entry: EntryPoint
    name: str
    label: str

    @property
    def config(self) -> AppConfig:
        return apps.get_app_config(self.label)

    def has(self, part: str) -> bool:
        return module_has_submodule(self.config.module, part)

    def load(self, part: str) -> ModuleType | None:
        """A module of the app, such as `urls`, if it has one."""
        with blaming(self.entry):
            return import_module(f"{self.name}.{part}") if self.has(part) else None


APPS: list[PackageApp] = []  # filled while Django starts


def app_names() -> list[str]:
    """For INSTALLED_APPS. Nothing is imported yet."""
    return [app_name(entry) for entry in entries(APPS_GROUP)]


def installed_entries() -> list[EntryPoint]:
    """A settings module may have left some out."""
    return [entry for entry in entries(APPS_GROUP) if app_name(entry) in settings.INSTALLED_APPS]


def app_name(entry: EntryPoint) -> str:
    return entry.value.replace(":", ".")
