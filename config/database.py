"""What the web server does while PostgreSQL is away, and when it is back."""

import logging
import select

from django.db import InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from accounts.http.problems import DatabaseUnavailable
from config.problems import render

logger = logging.getLogger(__name__)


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
