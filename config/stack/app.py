"""Our own three processes: the web server, the worker and its scheduler."""

import os
import signal
import socket
import sys

from config.stack.home import Home
from config.stack.process import Child
from config.stack.web_address import number_from_environment

_CELERY = [sys.executable, "-m", "celery", "--app=config.celery:app", "--quiet"]


def web_concurrency() -> int:
    # Capped, because each process keeps a database connection.
    return number_from_environment("WEB_CONCURRENCY", min(2 * (os.cpu_count() or 1) + 1, 12), most=1000)


def app_children(home: Home, listener: socket.socket) -> list[Child]:
    """In starting order."""
    env = {
        **os.environ,
        "SOLITAIRE_HOME": str(home.path),  # Absolute: the children start in another folder.
        "PROMETHEUS_MULTIPROC_DIR": str(home.metrics),
        "PYTHONUNBUFFERED": "1",
        "WEB_CONCURRENCY": str(web_concurrency()),
    }
    gunicorn = [sys.executable, "-m", "gunicorn", "--config=python:config.gunicorn", f"--bind=fd://{listener.fileno()}"]
    worker = [
        *_CELERY,
        "worker",
        f"--concurrency={number_from_environment('WORKER_CONCURRENCY', 2, most=1000)}",
        f"--hostname={home.fingerprint[:8]}@%h",  # Two workers on one broker need different names.
        "--without-gossip",
        "--without-mingle",
        "--without-heartbeat",
    ]
    beat = [*_CELERY, "beat", "--schedule", str(home.data / "beat-schedule")]
    return [
        # Tasks are safe to repeat, so a worker that is slow to stop is not waited for long.
        Child("worker", home, worker, env, niceness=10, grace=5),
        Child("beat", home, beat, env, grace=5),
        Child("web", home, gunicorn, env, pass_fds=[listener.fileno()], grace=15, orphan_signal=signal.SIGTERM),
    ]
