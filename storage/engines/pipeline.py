"""A PostgreSQL connection that sends its statements on, and waits only when an answer is needed.

So a transaction's BEGIN travels with its first query, and its writes with its COMMIT. It uses
libpq's pipeline mode through `psycopg.pq`, since a psycopg cursor costs more CPU than that.

A statement that fails raises at the next wait, and PostgreSQL skips those between it and that wait.
"""

import selectors
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import count
from typing import Any

import psycopg
from psycopg.pq import DiagnosticField, ExecStatus, TransactionStatus
from psycopg.pq.abc import PGresult

from game import StorageError
from storage.engines.cooperative import step_aside

MOST_PREPARED = 300  # a query with a list has a text for each length, so there is no end to them
SECONDS_BETWEEN_SENDS = 0.001
_BIGINT, _FLOAT, _TEXT = 20, 701, 25  # PostgreSQL's ids of types
_TYPES = {int: _BIGINT, float: _FLOAT, type(None): 0}
_READERS: dict[int, Callable[[bytes], Any]] = {
    **dict.fromkeys((_BIGINT, 21, 23), int),
    **dict.fromkeys((_FLOAT, 1700), float),
}


class Answer:
    """The core's `Cursor`. Asking it anything waits for the server."""

    __slots__ = ("_pipeline", "result")

    def __init__(self, pipeline: "Pipeline") -> None:
        self._pipeline = pipeline
        self.result: PGresult | None = None

    @property
    def rowcount(self) -> int:
        return self._arrived().command_tuples or 0

    def fetchone(self) -> Any:
        return next(iter(self.fetchall()), None)

    def fetchall(self) -> list[Any]:
        result = self._arrived()
        cell = result.get_value
        readers = [_READERS.get(result.ftype(n), bytes.decode) for n in range(result.nfields)]
        return [
            tuple(
                [None if (v := cell(row, n)) is None else read(v) for n, read in enumerate(readers)]
            )
            for row in range(result.ntuples)
        ]

    def _arrived(self) -> PGresult:
        if self.result is None:
            self._pipeline.wait()
        assert self.result is not None
        return self.result


class Pipeline:
    """It raises ValueError for a value that is refused, psycopg.Error if the connection is lost,
    and StorageError for any other failure."""

    def __init__(self, address: str) -> None:
        self._connection = psycopg.connect(address, autocommit=True, client_encoding="utf8")
        self._server = self._connection.pgconn
        self._server.enter_pipeline_mode()
        self.socket = self._server.socket
        self._selector = selectors.DefaultSelector()
        self._selector.register(self.socket, selectors.EVENT_READ)
        self._prepared: dict[tuple[str, tuple[int, ...]], bytes] = {}
        self._names = (f"s{number}".encode() for number in count())
        # What the server has yet to answer: a statement, or the preparing of one.
        self._waiting: list[Answer | tuple[str, tuple[int, ...]]] = []

    def execute(self, sql: str, parameters: Sequence[Any] = (), /) -> Answer:
        types = tuple([_TYPES.get(type(value), _TEXT) for value in parameters])
        values = [None if value is None else str(value).encode() for value in parameters]
        formats = [kind == _TEXT for kind in types]  # as binary, or libpq would cut it at a NUL
        name = self._prepared.get((sql, types))
        if name is None and len(self._prepared) < MOST_PREPARED:
            name = self._prepared[sql, types] = next(self._names)
            self._server.send_prepare(name, _numbered(sql), types)
            self._waiting.append((sql, types))
        if name:
            self._server.send_query_prepared(name, values, formats)
        else:
            self._server.send_query_params(_numbered(sql), values, types, formats)
        self._waiting.append(answer := Answer(self))
        return answer

    def wait(self) -> None:
        """Until all that has been sent is answered."""
        waiting, self._waiting, failure = self._waiting, [], None
        self._server.pipeline_sync()
        self._flush()
        for awaited in waiting:
            result = self._next_result()
            if result.status == ExecStatus.FATAL_ERROR:
                failure = failure or result
            if isinstance(awaited, Answer):
                awaited.result = result
            elif result.status != ExecStatus.COMMAND_OK:
                del self._prepared[awaited]
        self._next_result()  # that of the sync
        if failure:
            cause = (failure.error_field(DiagnosticField.MESSAGE_PRIMARY) or b"").decode()
            is_about_a_value = (failure.error_field(DiagnosticField.SQLSTATE) or b"")[:2] == b"22"
            raise (ValueError if is_about_a_value else StorageError)(cause)

    def is_idle(self) -> bool:
        return self._server.transaction_status == TransactionStatus.IDLE

    def has_died(self) -> bool:
        """An idle connection has something to read only if the server has closed it."""
        return bool(self._selector.select(0))

    def close(self) -> None:
        self._selector.close()
        self._connection.close()

    def _flush(self) -> None:
        while self._server.flush():  # too much for the socket, as a large pack is
            if not step_aside(to_write=True):
                self._selector.select(SECONDS_BETWEEN_SENDS)
            self._server.consume_input()

    def _next_result(self) -> PGresult:
        for _ in range(2):  # a None stands between two results
            while self._server.is_busy():
                if not step_aside(to_write=False):
                    self._selector.select()
                self._server.consume_input()
            if result := self._server.get_result():
                return result
        raise psycopg.OperationalError("the connection is lost")


@lru_cache(maxsize=MOST_PREPARED)
def _numbered(sql: str) -> bytes:
    first, *rest = sql.split("?")
    return (first + "".join(f"${n}{part}" for n, part in enumerate(rest, start=1))).encode()
