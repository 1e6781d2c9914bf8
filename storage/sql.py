"""The little that the queries need from a connection."""

from collections.abc import Iterator, Sequence
from typing import Any, Protocol

from game.store import Share

ROWS_AT_ONCE = 5000


class Cursor(Protocol):
    @property
    def rowcount(self) -> int: ...

    def fetchone(self) -> Any: ...

    def fetchall(self) -> list[Any]: ...


class Connection(Protocol):
    def execute(self, sql: str, parameters: Sequence[Any] = ..., /) -> Cursor:
        """Run one statement, in which `?` stands for each parameter."""


class Link(Connection, Protocol):
    """One transaction on a database as it is, for work on the whole of it."""

    @property
    def dialect(self) -> dict[str, str]:
        """What the migrations' placeholders stand for."""

    def table_names(self) -> list[str]: ...

    def stream(self, table: str) -> Iterator[list[Any]]: ...

    def fill(self, table: str, rows: list[Any]) -> None: ...

    def last_id(self, table: str) -> int:
        """The highest id ever given out, which may since have been erased."""

    def set_last_id(self, table: str, last: int) -> None: ...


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
