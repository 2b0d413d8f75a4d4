"""Reads settings from the environment. A value that makes no sense stops the start, with its name and the fix."""

import difflib
import os
import re
from contextlib import suppress
from email.utils import parseaddr
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import environ
from django.core.exceptions import ImproperlyConfigured

from accounts import providers
from config.stack import StackError

_SWITCH = dict.fromkeys(("on", "true", "yes", "1"), True) | dict.fromkeys(("off", "false", "no", "0"), False)
_STARTTLS_PORTS = (25, 587, 588, 2525, 2587)
ESCAPE_PASSWORD = "with any of :/@#? in the password percent-encoded"

_names_read: set[str] = set()


class BadSetting(ImproperlyConfigured, StackError):
    """Its message names the variable, and is shown without a traceback."""


def text(name: str, *, default: str = "") -> str:
    """A blank value counts as unset."""
    _names_read.add(name)
    return os.environ.get(name, "").strip() or default


def refuse(name: str, expected: str) -> BadSetting:
    return BadSetting(f"{name} must be {expected}, not {text(name)!r}.")


def refuse_misspelt_names(*, read_elsewhere: tuple[str, ...]) -> None:
    """Only near misses of our own names: Kubernetes, for one, adds variables such as SOLITAIRE_SERVICE_HOST."""
    prefix = "SOLITAIRE_"
    known = {name.removeprefix(prefix) for name in (*_names_read, *read_elsewhere) if name.startswith(prefix)}
    for given in sorted(name.removeprefix(prefix) for name in os.environ if name.startswith(prefix)):
        if given not in known and (meant := difflib.get_close_matches(given, known, n=1, cutoff=0.85)):
            raise BadSetting(f"{prefix}{given} is not a setting. Did you mean {prefix}{meant[0]}?")


def switch(name: str, *, default: bool) -> bool:
    value = text(name).lower()
    if value and value not in _SWITCH:
        raise refuse(name, "on or off")
    return _SWITCH.get(value, default)


def count(name: str, *, default: int, most: int, least: int = 0) -> int:
    value = text(name) or str(default)
    if not value.isdecimal() or len(value) > 18 or not least <= int(value) <= most:
        raise refuse(name, f"a number from {least} to {most}")
    return int(value)


def choice(name: str, *, default: str, of: tuple[str, ...]) -> str:
    for option in of:
        if option.lower() == text(name, default=default).lower():
            return option
    raise refuse(name, f"one of {', '.join(of)}")


def items(name: str) -> list[str]:
    return [item.strip() for item in text(name).split(",") if item.strip()]


def slugs(name: str) -> list[str]:
    """Empty for `all`, as when it is unset."""
    found = text(name).lower().replace(",", " ").split()
    return [] if found == ["all"] else found


def origins(name: str) -> list[str]:
    found = [origin.rstrip("/") for origin in items(name)]
    if not all(re.fullmatch(r"\*|null|[a-z][a-z0-9+.-]*://[^/\s]+", origin) for origin in found):
        raise refuse(name, "* or origins between commas, such as https://app.example.com")
    return found


def link_with_token(name: str, *, default: str) -> str:
    value = text(name, default=default)
    if "{token}" not in value:
        raise refuse(name, "a link with {token} in it")
    return value


def hosts(name: str) -> list[str]:
    if not all(re.fullmatch(r"\*|[\w.-]+|\[[0-9A-Fa-f:.]+\]", host) for host in items(name)):
        raise refuse(name, "host names between commas, with no scheme or port, such as a.example.com,.example.org")
    return items(name)


def sender(name: str, *, default: str) -> str:
    value = text(name, default=default)
    if "@" not in parseaddr(value)[1] and text(name):
        raise refuse(name, "an address such as solitaire@example.com or Solitaire <solitaire@example.com>")
    return value


def mail_server(name: str) -> dict[str, Any]:
    """Django's EMAIL_ settings, or none if the variable is unset."""
    if not text(name):
        return {}
    try:
        config, parts = environ.Env.email_url_config(text(name)), urlsplit(text(name))
        if parts.scheme.startswith("smtp") and (not parts.hostname or "@" in parts.path + parts.query + parts.fragment):
            raise ValueError
    except (ImproperlyConfigured, ValueError):  # the value is not repeated, as it may hold a password
        raise BadSetting(f"{name} must be like smtp+tls://user:password@host:587, {ESCAPE_PASSWORD}.") from None
    if parts.port == 465 or (parts.scheme == "smtps" and parts.port not in _STARTTLS_PORTS):
        config |= {"EMAIL_USE_SSL": True, "EMAIL_USE_TLS": False}  # TLS from the first byte, not by STARTTLS
    return config


def time_zone(name: str, *, default: str) -> ZoneInfo:
    try:
        return ZoneInfo(text(name) or default)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise refuse(name, "a time zone such as Europe/Berlin") from None


def url(name: str, *, default: str) -> str:
    value = text(name, default=default)
    with suppress(ValueError):
        parts = urlsplit(value)
        if re.fullmatch(r"https?://[^/\s]+\S*", value) and parts.hostname and parts.port != 0:
            return value.rstrip("/")
    raise refuse(name, "a URL such as https://solitaire.example.com")


def rate_limits(
    name: str, *, defaults: dict[str, tuple[int, int]], optional: tuple[str, ...] = (), any_name: bool = False
) -> dict[str, tuple[int, int]]:
    limits, names = dict(defaults), [*defaults, *optional]
    for entry in items(name):
        match = re.fullmatch(r"(\w+)\s*=\s*([1-9]\d{0,8})\s*/\s*([1-9]\d{0,8})", entry)
        if not match or not (any_name or match[1] in names):
            raise refuse(name, f"like login=20/60,moves=1200/60 (requests/seconds), with names from {names}")
        limits[match[1]] = (int(match[2]), int(match[3]))
    return limits


def openid_providers(name: str) -> dict[str, providers.Provider]:
    try:
        return providers.parse(text(name))
    except ValueError as error:
        raise BadSetting(f"{name} {error}") from None
