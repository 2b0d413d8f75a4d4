"""Runs requests at the same time, each on a database connection of its own."""

import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection


def at_once(*actions):
    start = threading.Barrier(len(actions))

    def run(action):
        try:
            start.wait(60)
            return action()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))


def meet_before(monkeypatch, owner, name, parties=2):
    """Holds each thread at its first call of that function until all have come, which makes a race certain."""
    original, barrier, arrived = getattr(owner, name), threading.Barrier(parties), set()

    def waiting(*arguments, **options):
        if threading.get_ident() not in arrived and threading.current_thread() is not threading.main_thread():
            arrived.add(threading.get_ident())
            barrier.wait(60)
        return original(*arguments, **options)

    monkeypatch.setattr(owner, name, waiting)
