"""A prepared statement, run through psycopg's libpq layer. A cursor would double the CPU that it costs."""

import itertools
import re
from collections.abc import Mapping
from typing import Any

import psycopg
from psycopg import errors, pq
from psycopg.abc import PyFormat
from psycopg.adapt import Transformer

_numbers = itertools.count()
# Compiled, where Django's is in Python. Django keeps the connection in UTC, so the two agree.
_TIMESTAMP_LOADER: Any = psycopg.adapters.get_loader(psycopg.adapters.types["timestamptz"].oid, pq.Format.TEXT)


class Prepared:
    """One statement with `%(name)s` parameters, on one connection."""

    def __init__(self, raw: psycopg.Connection[Any], statement: str) -> None:
        self._server = raw.pgconn
        self._parameters = list(dict.fromkeys(re.findall(r"%\((\w+)\)s", statement)))
        self._formats = [PyFormat.AUTO] * len(self._parameters)
        self._sql = (statement % {name: f"${place}" for place, name in enumerate(self._parameters, 1)}).encode()
        context = psycopg.Cursor(raw)
        context.adapters.register_loader("timestamptz", _TIMESTAMP_LOADER)
        self._converter = Transformer(context)
        self._names: dict[Any, bytes] = {}  # the server prepares a statement for one list of types

    def first_row(self, parameters: Mapping[str, Any]) -> tuple[Any, ...] | None:
        return self._converter.load_row(0, tuple) if self._run(parameters) else None

    def all_rows(self, parameters: Mapping[str, Any]) -> list[tuple[Any, ...]]:
        count = self._run(parameters)
        return self._converter.load_rows(0, count, tuple) if count else []

    def _run(self, parameters: Mapping[str, Any]) -> int:
        """How many rows the converter now has to load."""
        converter = self._converter
        values = converter.dump_sequence([parameters[name] for name in self._parameters], self._formats)
        if (name := self._names.get(converter.types)) is None:
            name = b"solitaire_%d" % next(_numbers)
            self._checked(self._server.prepare(name, self._sql, converter.types))
            self._names[converter.types] = name
        result = self._checked(self._server.exec_prepared(name, values, converter.formats))  # type: ignore[arg-type]
        if result.ntuples:
            converter.set_pgresult(result)
        return result.ntuples

    def _checked(self, result: pq.abc.PGresult) -> pq.abc.PGresult:
        if result.status != pq.ExecStatus.FATAL_ERROR:
            return result
        error = errors.error_from_result(result)
        raise error if error.sqlstate else psycopg.OperationalError(str(error))  # no state: the connection broke
