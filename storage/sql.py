"""The little that the queries need from a connection."""

from collections.abc import Sequence
from typing import Any, Protocol


class Cursor(Protocol):
    @property
    def rowcount(self) -> int: ...

    def fetchone(self) -> Any: ...

    def fetchall(self) -> list[Any]: ...


class Connection(Protocol):
    def execute(self, sql: str, parameters: Sequence[Any] = ..., /) -> Cursor:
        """Run one statement, in which `?` stands for each parameter."""


class Table:
    def __init__(self, connection: Connection) -> None:
        self._run = connection.execute
