"""The longest that a request waits while Redis is hung, and while it is stopped.

python -m tests.benchmarks.redis_outage
"""

import itertools
import time

from accounts.redis import PAUSE_SECONDS
from tests.e2e.faults import hung_redis, stopped_redis
from tests.e2e.harness import Stack, eventually
from tests.e2e.remote import RemotePlayer
from tests.players import ok


def main():
    limits = ",".join(f"{name}=999999/60" for name in ("sessions", "moves", "reset", "reset_account"))
    with Stack(SOLITAIRE_THROTTLING="on", SOLITAIRE_RATE_LIMITS=limits) as stack:
        player = RemotePlayer.signed_up(stack)
        session = player.start(number=1)

        def move_or_undo():
            nonlocal session
            session = player.undo(session) if session["move_count"] else player.move(session, "draw")

        def queue_a_task():
            ok(player.post("/auth/password/reset", email="nobody@example.com"), 202)

        for fault, request in itertools.product((hung_redis, stopped_redis), (move_or_undo, queue_a_task)):
            eventually(lambda: stack.pid("redis"))
            slowest, deadline = 0, time.monotonic() + 2.5 * PAUSE_SECONDS  # so that each process tries Redis again
            with fault(stack):
                while (started := time.monotonic()) < deadline:
                    request()
                    slowest = max(slowest, time.monotonic() - started)
            print(f"{fault.__name__:14} {request.__name__:13} slowest request {1000 * slowest:.0f} ms")


if __name__ == "__main__":
    main()
