"""Finds what other installed packages add, by their entry points, and names the package when that fails."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import EntryPoint, entry_points

GAMES_GROUP, APPS_GROUP = "solitaire_server.games", "solitaire_server.apps"


class PackageError(Exception):
    """An installed package cannot be used, so the service must not start."""


def entries(group: str) -> list[EntryPoint]:
    """In the same order on every host."""
    return sorted(entry_points(group=group), key=lambda entry: (package_of(entry), entry.name))


def package_of(entry: EntryPoint) -> str:
    """The name by which pip knows it."""
    return entry.dist.name if entry.dist else entry.value


@contextmanager
def blaming(entry: EntryPoint) -> Iterator[None]:
    """Whatever goes wrong inside is the fault of this entry point's package."""
    try:
        yield
    except PackageError:
        raise  # of another package, which this one set loading
    except (Exception, SystemExit) as error:
        cause = error if isinstance(error, Unfit) else f"{type(error).__name__}: {error}"
        raise PackageError(f"The package {package_of(entry)} cannot be loaded ({entry.value}). {cause}") from error


class Unfit(Exception):
    """What a package declares breaks a rule. `blaming` adds the package's name."""
