"""Lets the worker pass over a job that keeps failing, so that the jobs behind it get their turn.

The counts are in Redis. If they are lost, the job is only tried again sooner.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from accounts import redis

TRIES_BEFORE_A_REST = 2  # one failure may be no more than a restart
EMPTY_SEARCHES_BEFORE_A_REST = 10  # a search in Python often finds nothing in its second
REST_SECONDS = 300
_KEPT_SECONDS = 24 * 3600


@contextmanager
def attempt(kind: str, job: object) -> Iterator[None]:
    """Counts as a failure until it has ended well, so that a job which kills its process is counted too."""
    tries = f"tries:{kind}:{job}"
    if _count(tries) >= TRIES_BEFORE_A_REST:
        _rest(kind, job)
    yield
    redis.call("DEL", tries)
    redis.call("ZREM", f"rests:{kind}", str(job))


def note_search(kind: str, job: object, *, found: bool, patience: int = EMPTY_SEARCHES_BEFORE_A_REST) -> None:
    """Call it after `attempt`. A job rests once so many of its searches in a row have found nothing."""
    empty = f"empty:{kind}:{job}"
    if found or _count(empty) >= patience:
        redis.call("DEL", empty)
        if not found:
            _rest(kind, job)


def _count(key: str) -> int:
    count = redis.call("INCR", key) or 0
    redis.call("EXPIRE", key, _KEPT_SECONDS)
    return count


def _rest(kind: str, job: object) -> None:
    redis.call("ZADD", f"rests:{kind}", int(time.time()) + REST_SECONDS, str(job))


def resting(kind: str) -> list[str]:
    """The jobs to pass over for now."""
    redis.call("ZREMRANGEBYSCORE", f"rests:{kind}", 0, int(time.time()))
    return [job.decode() for job in redis.call("ZRANGE", f"rests:{kind}", 0, -1) or ()]
