"""A private Redis server, which listens only on a socket in a folder closed to other users."""

from collections.abc import Iterator
from contextlib import contextmanager

import redis

from config.stack import programs
from config.stack.home import Home
from config.stack.process import Child


def _answers(home: Home) -> bool:
    try:
        with redis.Redis.from_url(home.redis_url, socket_timeout=1) as client:
            return bool(client.ping())
    except redis.RedisError:
        return False


@contextmanager
def running_redis(home: Home) -> Iterator[Child]:
    listen = ["--port", "0", "--unixsocket", str(home.redis_socket), "--unixsocketperm", "600"]
    # PostgreSQL is the only source of truth, and an old snapshot could only disagree with it.
    forget = ["--save", "", "--appendonly", "no"]
    server = Child("redis", home, [programs.redis_server(), *listen, *forget], cwd=home.run, logs_to_file=True)
    try:
        server.start()
        server.wait_until_ready(lambda: _answers(home), seconds=30)
        yield server
    finally:
        server.stop()
