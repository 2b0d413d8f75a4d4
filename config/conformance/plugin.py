"""`pytest -p config.conformance.plugin`: the service on a throwaway PostgreSQL and Redis, and players of it.

It is loaded with `-p`, because the environment must be set before pytest-django reads the settings.
"""

import os

import pytest

pytest.register_assert_rewrite(*(f"config.conformance.{name}" for name in ("contract", "players", "suite")))
pytest_plugins = ["config.conformance.services"]

# A settings module of the user's may name their real servers.
os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"


def pytest_configure(config: pytest.Config) -> None:
    # Only now, since a fixture overrides pytest-django's of the same name only if it is loaded later.
    config.pluginmanager.import_plugin("config.conformance.fixtures")
