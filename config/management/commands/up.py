import os
import shutil
import time
from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from config.stack import database
from config.stack.advice import command_line, exit_with_advice
from config.stack.app import app_children
from config.stack.folders import claim, make_empty
from config.stack.home import Home, lasting_secret_key
from config.stack.postgres import running_postgres
from config.stack.probe import answers_ok
from config.stack.process import Child, end_orphans
from config.stack.redis_server import running_redis
from config.stack.supervisor import Stopped, Supervisor, say, stop_on_signals
from config.stack.web_address import WebAddress

SLOW_START = 45


class Command(BaseCommand):
    help = (
        "Run the whole service until Ctrl-C: PostgreSQL and Redis (unless DATABASE_URL and REDIS_URL name some), "
        "migrations, the web server on HOST and PORT, the worker and its scheduler. Data is kept in SOLITAIRE_HOME."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        with exit_with_advice(), stop_on_signals(), ExitStack() as cleanup:
            try:
                home, address = Home.from_environment(), WebAddress.from_environment()
                supervisor = Supervisor(_start(home, address, cleanup))
                _wait_until_ready(supervisor, address)
                _announce(address)
                supervisor.watch()
            except Stopped:
                say("Stopping.")


def _start(home: Home, address: WebAddress, cleanup: ExitStack) -> list[Child]:
    """Start everything. `cleanup` stops it in the reverse order."""
    cleanup.enter_context(claim(home))
    lasting_secret_key()
    end_orphans(home)
    # We hold the port for the web server, so a clash shows at once and clients queue while it restarts.
    listener = cleanup.enter_context(address.listen())
    app = app_children(home, listener)
    make_empty(home.metrics)
    cleanup.callback(shutil.rmtree, home.metrics, ignore_errors=True)
    say(f"Starting, with data in {home.path}")

    servers = []
    if not os.environ.get("DATABASE_URL"):
        servers.append(cleanup.enter_context(running_postgres(home)))
    if not os.environ.get("REDIS_URL"):
        servers.append(cleanup.enter_context(running_redis(home)))
    database.migrate()
    for child in app:
        cleanup.callback(child.stop)
        child.start()
    return servers + app


def _wait_until_ready(supervisor: Supervisor, address: WebAddress) -> None:
    complain_at = time.monotonic() + SLOW_START
    while not answers_ok(address, "/readyz"):
        supervisor.watch(seconds=1)  # Each question is a line in the request log.
        if time.monotonic() > complain_at:
            say(f"Not ready yet. http://{address.from_here}/readyz says what is missing.")
            complain_at += SLOW_START


def _announce(address: WebAddress) -> None:
    url = f"http://{address.from_here}"
    play = f"  Play      {url}/\n" if settings.SOLITAIRE_CLIENT else ""
    say(
        f"\nReady. Ctrl-C stops everything.\n{play}"
        f"  API       {url}/api/v1\n"
        f"  API docs  {url}/api/docs\n"
        f"  Admin     {url}/admin/\n"
        "To make an admin, run in another terminal:\n"
        f"  {command_line('createsuperuser')}\n"
    )
