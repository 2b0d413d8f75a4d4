"""Every rate limit, declared once. Settings import this, so it uses no Django."""

from enum import Enum, auto
from typing import NamedTuple


class Per(Enum):
    """Whose requests share a count."""

    ADDRESS = auto()
    PLAYER = auto()  # or the address, for a caller with no token
    NAME = auto()  # the name or email address that was tried


class Store(Enum):
    POSTGRES = auto()  # for limits that guard accounts and people: they hold whatever happens to Redis
    REDIS = auto()  # for limits that only guard CPU: they lapse without Redis, so that play goes on


class Limit(NamedTuple):
    requests: int
    seconds: int
    per: Per = Per.PLAYER
    store: Store = Store.REDIS
    players: int = 0  # an address may use as much as this many players, unless `NAME_address` is set; 0 for no bound


MINUTE, HOUR, DAY = 60, 3600, 86_400

# Players at their full limit. That is far more real ones: 1,000 who each move every two seconds make a CROWD.
CROWD = 25
CROWD_OF_SEARCHERS = 10

LIMITS: dict[str, Limit] = {
    "login": Limit(20, MINUTE, Per.ADDRESS, Store.POSTGRES),
    "login_account": Limit(20, 15 * MINUTE, Per.NAME, Store.POSTGRES),
    "login_account_total": Limit(200, 15 * MINUTE, Per.NAME, Store.POSTGRES),
    "register": Limit(30, HOUR, Per.ADDRESS, Store.POSTGRES),
    "guest": Limit(120, HOUR, Per.ADDRESS, Store.POSTGRES),
    "reset": Limit(20, HOUR, Per.ADDRESS, Store.POSTGRES),
    "reset_account": Limit(5, HOUR, Per.NAME, Store.POSTGRES),
    "verify": Limit(5, HOUR, store=Store.POSTGRES, players=CROWD),
    "reports": Limit(20, DAY, store=Store.POSTGRES, players=CROWD),
    "invitations": Limit(200, DAY, store=Store.POSTGRES, players=CROWD),  # each player invited counts as one
    "lookups": Limit(60, HOUR, store=Store.POSTGRES, players=CROWD),
    "people": Limit(120, MINUTE, players=CROWD),
    "export": Limit(10, HOUR, players=CROWD_OF_SEARCHERS),
    "sessions": Limit(60, MINUTE, players=CROWD),
    "moves": Limit(1200, MINUTE, players=CROWD),
    "hints": Limit(240, MINUTE, players=CROWD_OF_SEARCHERS),
    "reviews": Limit(30, MINUTE, players=CROWD_OF_SEARCHERS),
    "deals": Limit(60, MINUTE, players=CROWD_OF_SEARCHERS),
    "reads": Limit(120, MINUTE, players=CROWD),
    "packs": Limit(30, HOUR, players=CROWD_OF_SEARCHERS),
    "imports": Limit(120, MINUTE, players=CROWD),
    "contests": Limit(30, HOUR, players=CROWD),
    "shares": Limit(120, MINUTE, players=CROWD),
    "storage": Limit(600, MINUTE, players=CROWD),
    "storage_lists": Limit(60, MINUTE, players=CROWD),
    "feed": Limit(600, MINUTE),
    "boards": Limit(1800, MINUTE, Per.ADDRESS),
    "public": Limit(6000, MINUTE, Per.ADDRESS),
}


def address_limit_name(name: str) -> str:
    return f"{name}_address"


def address_limit_names() -> tuple[str, ...]:
    return tuple(address_limit_name(name) for name, limit in LIMITS.items() if limit.players)


def declared(name: str) -> Limit:
    if name not in LIMITS:
        raise LookupError(f"There is no rate limit {name!r}. The limits are: {', '.join(LIMITS)}.")
    return LIMITS[name]
