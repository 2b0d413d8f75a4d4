"""Gunicorn's settings: `gunicorn --config=python:config.gunicorn`."""

import os
import shutil
import socket
import tempfile
from typing import Any

from config.logs import json_formatter
from config.stack.app import web_concurrency
from config.stack.home import lasting_secret_key
from config.stack.web_address import WebAddress

wsgi_app = "config.wsgi:application"
bind = str(WebAddress.from_environment())
workers = web_concurrency()
preload_app = True
graceful_timeout = 10
limit_request_line = 8190  # The most that gunicorn takes. Up to here the app answers, as problem details.
accesslog = None  # The app logs each request itself, as JSON.
loglevel = "warning"
control_socket_disable = True
# A worker touches a file here on every request, which can stall on a busy disk.
worker_tmp_dir = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None

lasting_secret_key()  # Refuse to serve with a key that a restart would lose.

# Must be set before the app imports prometheus_client.
_own_metrics = None
if not os.environ.get("PROMETHEUS_MULTIPROC_DIR"):
    _own_metrics = os.environ["PROMETHEUS_MULTIPROC_DIR"] = tempfile.mkdtemp(prefix="solitaire-metrics-")


def on_starting(server: Any) -> None:
    for handler in server.log.error_log.handlers:
        handler.setFormatter(json_formatter())


def when_ready(server: Any) -> None:
    # Browsers open spare connections and send nothing. Each would hold a sync worker until its timeout.
    for listener in server.LISTENERS:
        if hasattr(socket, "TCP_DEFER_ACCEPT") and listener.family != socket.AF_UNIX:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_DEFER_ACCEPT, 120)


def child_exit(server: Any, worker: Any) -> None:
    from prometheus_client import multiprocess

    multiprocess.mark_process_dead(worker.pid)


def on_exit(server: Any) -> None:
    if _own_metrics:
        shutil.rmtree(_own_metrics, ignore_errors=True)
