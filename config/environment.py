"""Settings from the environment. A value that makes no sense stops the start, with its name and the fix."""

import os
import re
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import environ
from django.core.exceptions import ImproperlyConfigured

_SWITCH = dict.fromkeys(("on", "true", "yes", "1"), True) | dict.fromkeys(("off", "false", "no", "0"), False)
# Python gives these summer time and PostgreSQL does not, so the two would disagree on when a day starts.
_FIXED_OFFSETS_IN_POSTGRES = ("CET", "EET", "MET", "WET")


def _read(name: str) -> str:
    return os.environ.get(name, "").strip()


def _refuse(name: str, expected: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"{name} must be {expected}, not {_read(name)!r}.")


def switch(name: str, *, default: bool) -> bool:
    value = _read(name).lower()
    if value and value not in _SWITCH:
        raise _refuse(name, "on or off")
    return _SWITCH.get(value, default)


def count(name: str, *, default: int, most: int, least: int = 0) -> int:
    value = _read(name) or str(default)
    if not value.isdecimal() or not least <= int(value) <= most:
        raise _refuse(name, f"a whole number from {least} to {most}")
    return int(value)


def choice(name: str, *, default: str, of: tuple[str, ...]) -> str:
    value = (_read(name) or default).upper()
    if value not in of:
        raise _refuse(name, f"one of {', '.join(of)}")
    return value


def items(name: str) -> list[str]:
    return [item.strip() for item in _read(name).split(",") if item.strip()]


def origins(name: str) -> list[str]:
    found = [origin.rstrip("/") for origin in items(name)]
    if not all(re.fullmatch(r"\*|null|[a-z][a-z0-9+.-]*://[^/\s]+", origin) for origin in found):
        raise _refuse(name, "* or origins between commas, such as https://app.example.com")
    return found


def link_with_token(name: str, *, default: str) -> str:
    value = _read(name) or default
    if "{token}" not in value:
        raise _refuse(name, "a link with {token} in it")
    return value


def mail_server(name: str) -> dict[str, Any]:
    """Django's EMAIL_ settings, or none if the variable is unset."""
    try:
        return environ.Env.email_url_config(_read(name)) if _read(name) else {}
    except (ImproperlyConfigured, ValueError):  # the value is not repeated, as it may hold a password
        example = "smtp+tls://user:password@host:587, with any of :/@#? in the password percent-encoded"
        raise ImproperlyConfigured(f"{name} must be like {example}.") from None


def time_zone(name: str, *, default: str) -> ZoneInfo:
    if _read(name).upper() in _FIXED_OFFSETS_IN_POSTGRES:
        raise _refuse(name, "a time zone named after a city, such as Europe/Berlin")
    try:
        return ZoneInfo(_read(name) or default)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise _refuse(name, "a time zone such as Europe/Berlin") from None


def url(name: str, *, default: str) -> str:
    value = _read(name) or default
    if not re.fullmatch(r"https?://[^/\s]+\S*", value):
        raise _refuse(name, "a URL such as https://solitaire.example.com")
    return value.rstrip("/")


def rate_limits(name: str, *, defaults: dict[str, tuple[int, int]]) -> dict[str, tuple[int, int]]:
    limits = dict(defaults)
    for entry in items(name):
        match = re.fullmatch(r"(\w+)\s*=\s*([1-9]\d{0,8})\s*/\s*([1-9]\d{0,8})", entry)
        if not match or match[1] not in defaults:
            raise _refuse(name, f"like login=20/60,moves=1200/60 (requests/seconds), with names from {list(defaults)}")
        limits[match[1]] = (int(match[2]), int(match[3]))
    return limits
