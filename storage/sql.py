"""The little that the queries need from a connection."""

from collections.abc import Sequence
from typing import Any, Protocol

from game.store import Share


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

    def _delete_some(
        self, table: str, key: str, where: str, values: Sequence[Any], most: int
    ) -> int:
        some = f"SELECT {key} FROM {table} WHERE {where} LIMIT ?"
        return self._run(f"DELETE FROM {table} WHERE ({key}) IN ({some})", (*values, most)).rowcount


def in_share(share: Share, server: str = "server") -> str:
    """`Share.holds`, as a condition on a column."""
    return f"({server} >> 22) % {share.count:d} IN ({', '.join(f'{n:d}' for n in share.parts)})"
