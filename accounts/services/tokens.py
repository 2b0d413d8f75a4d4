"""Bearer tokens: random, stored hashed, and expired when idle."""

import hashlib
import secrets
from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from accounts.http.problems import NotFound
from accounts.models import Token, User
from accounts.sql import fetch_prepared

TOUCH_EVERY = timedelta(hours=1)  # spares nearly every request a write

_USER_COLUMNS = [field.attname for field in User._meta.concrete_fields]
# Runs on every request, so it is one statement and skips the ORM's query building.
_USE = f"""
    WITH live AS (
        SELECT id, user_id FROM accounts_token WHERE digest = %(digest)s AND last_used_at > %(expired)s
    ), touch AS (
        UPDATE accounts_token SET last_used_at = %(now)s WHERE id = (SELECT id FROM live) AND last_used_at < %(stale)s
    )
    SELECT live.id, {", ".join(f"u.{column}" for column in _USER_COLUMNS)}
    FROM live JOIN accounts_user u ON u.id = live.user_id WHERE u.is_active
"""


def _digest(secret: str) -> bytes:
    return hashlib.sha256(secret.encode(errors="replace")).digest()


def issue(user: User, device: str = "") -> str:
    secret = secrets.token_urlsafe(32)
    Token.objects.create(user=user, digest=_digest(secret), device="".join(filter(str.isprintable, device))[:200])
    return secret


def use(secret: str) -> tuple[User, int] | None:
    """The owner and the id of a live token."""
    now = timezone.now()
    times = {"now": now, "stale": now - TOUCH_EVERY, "expired": now - settings.SOLITAIRE_TOKEN_IDLE}
    row = fetch_prepared(_USE, {"digest": _digest(secret), **times})
    return (User.from_db("default", _USER_COLUMNS, row[1:]), row[0]) if row else None


def live(user: User) -> QuerySet[Token]:
    return user.tokens.filter(last_used_at__gt=timezone.now() - settings.SOLITAIRE_TOKEN_IDLE)


def revoke(user: User, token_id: int) -> None:
    deleted, _ = user.tokens.filter(pk=token_id).delete()
    if not deleted:
        raise NotFound("You have no token with this id.")
