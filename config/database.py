"""What the service does while PostgreSQL is away or held up, and when it is back."""

import logging
import select
from typing import Any

from django.db import InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from accounts.http.problems import DatabaseUnavailable
from config.problems import render

logger = logging.getLogger(__name__)


def limit_waits(connection: Any, **_: Any) -> None:
    """For each new connection of the web server and the worker. Migrations and other commands may take their time.

    A process that stalls while it holds a lock would otherwise gather every web process behind it, for good.
    """
    with connection.cursor() as cursor:
        cursor.execute("SET lock_timeout = '2s'; SET idle_in_transaction_session_timeout = '10s'")


class DatabaseOutageMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        """Drop a kept connection that the server has hung up on. CONN_HEALTH_CHECKS would cost a query a request."""
        kept = connection.connection
        if kept is None or kept.closed or connection.in_atomic_block:
            return
        socket = select.poll()
        socket.register(kept.fileno(), select.POLLIN)
        if socket.poll(0):  # an idle connection has nothing to read but its own end
            connection.close()

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, OperationalError | InterfaceError):
            return None
        logger.warning("The database is unavailable: %s", str(exception).partition("\n")[0])
        return render(DatabaseUnavailable())
