"""Runs the whole service on one machine: PostgreSQL, Redis, the web server, the worker and its scheduler."""


class StackError(Exception):
    """Something that the operator can put right. The message says what, so it is shown without a traceback."""
