"""One JSON object a line, tagged with the request that it belongs to."""

import logging
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

from pythonjsonlogger.json import JsonFormatter

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)


class _Formatter(JsonFormatter):
    def add_fields(self, log_data: dict[str, Any], record: logging.LogRecord, message_dict: dict[str, Any]) -> None:
        log_data["time"] = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        super().add_fields(log_data, record, message_dict)
        # Django attaches the request, whose text holds the query string, and Celery a task's arguments.
        log_data.pop("request", None)
        log_data.pop("data", None)
        if current := request_id.get():
            log_data["request_id"] = current


def json_formatter() -> logging.Formatter:
    return _Formatter(["levelname", "name", "message"], rename_fields={"levelname": "level", "name": "logger"})
