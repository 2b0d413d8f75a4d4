"""Reads search text as the things that an index can find. Text that is none of them finds nothing."""

import re
from contextlib import suppress
from datetime import date
from uuid import UUID

from django.db import connection
from django.db.models import Q
from django.db.models.expressions import RawSQL

from accounts import names
from accounts.models import User
from games import days

NOTHING = Q(pk__in=[])
MOST_PREFIX_MATCHES = 200


def number(text: str) -> int | None:
    return int(text.lstrip("#")) if re.fullmatch("#?[0-9]{1,18}", text) else None


def uuid(text: str) -> UUID | None:
    with suppress(ValueError):
        return UUID(text)
    return None


def day(text: str) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(text) if re.fullmatch("2[0-9]{3}-[0-9]{2}-[0-9]{2}", text) else None
    return None


def equal(column: str, value: object) -> Q:
    # A subquery hides the value from the planner. For a common one, such as an old daily's number, it would
    # expect matches among the newest rows, and walk the whole table in order rather than use the column's index.
    return NOTHING if value is None else Q((column, RawSQL("SELECT %s", [value])))


def during_day(column: str, text: str) -> Q:
    if (found := day(text)) is None:
        return NOTHING
    return Q((f"{column}__gte", days.starts_at(found)), (f"{column}__lt", days.ends_at(found)))


def of_player(text: str) -> Q:
    """Rows of the account with exactly this name or address."""
    return equal("user", User.objects.known_as(text).values_list("pk", flat=True).first())


def accounts_starting_with(text: str) -> list[int]:
    """The first few by name and by address. An exact match sorts first, so it is always among them."""
    # `~<~` is the order of the index that serves LIKE, so the scan stops at the limit however many match.
    first = "(SELECT id FROM accounts_user WHERE {0} LIKE %(prefix)s ORDER BY {0} USING ~<~ LIMIT %(most)s)"
    prefix = connection.ops.prep_for_like_query(names.match_key(text)) + "%"
    with connection.cursor() as cursor:
        query = f"{first.format('username_key')} UNION {first.format('email_key')}"
        cursor.execute(query, {"prefix": prefix, "most": MOST_PREFIX_MATCHES})
        return [pk for (pk,) in cursor.fetchall()]
