"""Queries that are sent before they are asked, so that several share one round trip."""

from collections.abc import Sequence
from typing import Any

from storage.sql import Connection, Cursor

# Statements that change nothing which is read ahead.
_HARMLESS = ("SELECT", "INSERT INTO requests")


class _NoRows:
    rowcount = 0

    def fetchone(self) -> None:
        return None

    def fetchall(self) -> list[Any]:
        return []


class ReadAhead:
    """A connection. While it is `rehearsing`, it sends each query and answers with no rows."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._sent: dict[tuple[Any, ...], Cursor] = {}
        self.rehearsing = False

    def execute(self, sql: str, parameters: Sequence[Any] = (), /) -> Cursor:
        if self.rehearsing:
            self._sent[sql, *parameters] = self._connection.execute(sql, parameters)
            return _NoRows()
        if self._sent and (early := self._sent.pop((sql, *parameters), None)):
            return early
        if not sql.startswith(_HARMLESS):
            self._sent.clear()
        return self._connection.execute(sql, parameters)
