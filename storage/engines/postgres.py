"""PostgreSQL: a transaction for each channel's batch, so that several processes can share it.

A channel is kept to one writer by an advisory lock, since it may have no row to lock yet.
Connections are made on demand. A pool would back off, and be slow to notice that the server is up.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from game.model.errors import InDoubt, StorageError
from game.model.loading import without_loading
from game.services.store import Transaction, server_queue
from game.text.typed import storable
from storage import schema
from storage.engines import cooperative
from storage.engines.database import Database, Write, run_in_order
from storage.engines.pipeline import Pipeline
from storage.engines.read_ahead import ReadAhead
from storage.schema import UnusableDatabase
from storage.sql import ROWS_AT_ONCE
from storage.tables.stats import StatsTable
from storage.tables.transaction import Tables

T = TypeVar("T")

WRITERS = 6
SECONDS_FOR_A_BATCH = 0.1  # its first write waits for the commit of its last
# Unless the URL says otherwise. Without them, a server that has gone silent is waited for forever.
_DEFAULTS = {
    "application_name": "hunch",
    "connect_timeout": 4,
    "keepalives_idle": 5,
    "tcp_user_timeout": 10_000,
}
_LIMITS = "SET lock_timeout = '2s'", "SET idle_in_transaction_session_timeout = '30s'"
# One plan for all servers suits small ones, and doubles the time of a large one's leaderboard.
_PLAN_AFRESH = "SET LOCAL plan_cache_mode = force_custom_plan"
_LOCK = "SELECT pg_advisory_xact_lock(?)"
_SNAPSHOT = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
_WRITING = "BEGIN ISOLATION LEVEL READ COMMITTED"  # each statement sees what the lock waited for
_MIGRATING = f"{_WRITING}; SELECT pg_advisory_xact_lock(1, 1)"  # two keys: no channel has these
_REFUSED = re.compile(
    "authentication|does not exist|no password|pg_hba|permission denied|no schema"
)
_SCHEMA_CURE = "; for a schema other than public, write options=-csearch_path%3DNAME"
_BAD_URL = (
    "it must look like postgresql://user:password@host/name. In a password, write @ as %40, "
    "/ as %2F and % as %25"
)


class Postgres(Database):
    def __init__(self, url: str) -> None:
        super().__init__(writers=WRITERS, channels_per_batch=1)
        self._address = _address(url)
        self._idle: SimpleQueue[Pipeline] = SimpleQueue()
        with link(url, writing=True) as exclusive:
            schema.migrate(exclusive)

    async def _write(self, channels: list[int], writes: list[Write]) -> None:
        session = self._idle_session() or await self._in_thread(self._connect)
        work = partial(self._write_channel, session, channels[0], writes)
        try:
            await cooperative.run(partial(_on_the_loop, work), session.socket)
        except NotImplementedError:  # on Windows
            await self._in_thread(work)
        finally:
            self._release(session)

    def _write_channel(self, session: Pipeline, channel: int, writes: list[Write]) -> None:
        with _transaction(session, _WRITING):
            session.execute(_LOCK, (channel,))
            if len(writes) == 1:  # its failure undoes only itself, so it needs no savepoint
                writes[0].value = writes[0].work(_RemoteTables(session))
            else:
                session.wait()  # a failure to get the lock is no write's own
                run_in_order(writes, partial(_run_in_savepoint, session), SECONDS_FOR_A_BATCH)
            try:
                _commit(session)
            except psycopg.Error as error:
                raise InDoubt(_cause(error)) from None

    def _read(self, work: Callable[[Transaction], T]) -> T:
        session = self._idle_session() or self._connect()
        try:
            with _transaction(session, _SNAPSHOT):
                session.execute(_PLAN_AFRESH)
                value = work(_RemoteTables(session))
                _commit(session)
                return value
        finally:
            self._release(session)

    def _disconnect(self) -> None:
        while not self._idle.empty():
            self._idle.get().close()

    def _idle_session(self) -> Pipeline | None:
        with suppress(Empty):
            while (session := self._idle.get_nowait()).has_died():  # as in a restart
                session.close()
            return session
        return None

    def _connect(self) -> Pipeline:
        try:
            session = Pipeline(self._address)
            for limit in _LIMITS:
                session.execute(limit)
            session.wait()
        except psycopg.Error as error:
            raise StorageError(_cause(error)) from None
        return session

    def _release(self, session: Pipeline) -> None:
        if session.is_idle():
            self._idle.put(session)
        else:
            session.close()


class PostgresLink:
    def __init__(self, address: str) -> None:
        self.dialect = {
            "serial": "BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY",
            "clustered": "",
            "postgres_only": "",
        }
        self.connection = psycopg.connect(address, autocommit=True)

    def execute(self, sql: str, parameters: Sequence[Any] = (), /) -> psycopg.Cursor[Any]:
        return self.connection.execute(sql.replace("%", "%%").replace("?", "%s"), parameters)

    def table_names(self) -> list[str]:
        sql = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
        return [name for (name,) in self.execute(sql)]

    def stream(self, table: str) -> Iterator[list[Any]]:
        with self.connection.cursor(name="rows") as cursor:
            cursor.execute(f"SELECT * FROM {table}")
            while rows := cursor.fetchmany(ROWS_AT_ONCE):
                yield rows

    def fill(self, table: str, rows: list[Any]) -> None:
        with self.connection.cursor().copy(f"COPY {table} FROM STDIN") as copy:
            for row in rows:
                if table == "standings":  # format 1 let a NUL into a name
                    row = [storable(cell) if isinstance(cell, str) else cell for cell in row]
                copy.write_row(row)

    def last_id(self, table: str) -> int:
        sql = "SELECT pg_sequence_last_value(pg_get_serial_sequence(?, 'id')::regclass)"
        return int(self.execute(sql, (table,)).fetchall()[0][0] or 0)

    def set_last_id(self, table: str, last: int) -> None:
        if last:
            self.execute("SELECT setval(pg_get_serial_sequence(?, 'id'), ?)", (table, last))


class _SharedStats(StatsTable):
    def lock(self, server: int) -> None:
        self._run(_LOCK, (server_queue(server),))


class _RemoteTables(Tables):
    def __init__(self, session: Pipeline) -> None:
        self._connection = ReadAhead(session)
        super().__init__(self._connection)
        self.stats = _SharedStats(self._connection)

    def read_ahead(self, queries: Callable[[Transaction], object]) -> None:
        self._connection.rehearsing = True
        queries(self)
        self._connection.rehearsing = False


@contextmanager
def link(url: str, *, writing: bool) -> Iterator[PostgresLink]:
    try:
        session = PostgresLink(_address(url))
        with closing(session.connection):
            session.connection.execute(_MIGRATING if writing else _SNAPSHOT)
            yield session
            session.execute("COMMIT")
    except psycopg.Error as error:
        cause = _cause(error)
        raise (UnusableDatabase if _REFUSED.search(cause) else StorageError)(cause) from None


def _on_the_loop(work: Callable[[], None]) -> None:
    with without_loading():
        work()


@contextmanager
def _transaction(session: Pipeline, begin: str) -> Iterator[None]:
    """Rolls back if the block raises."""
    try:
        session.execute(begin)
        yield
    except psycopg.Error as error:
        raise StorageError(_cause(error)) from None
    except Exception:
        with suppress(psycopg.Error):
            _undo(session, "ROLLBACK")
        raise


def _commit(session: Pipeline) -> None:
    session.execute("COMMIT")
    session.wait()


def _undo(session: Pipeline, rollback: str) -> None:
    with suppress(StorageError, ValueError):  # or a failure on its way would skip the rollback
        session.wait()
    session.execute(rollback)
    session.wait()


def _run_in_savepoint(session: Pipeline, write: Write) -> None:
    session.execute("SAVEPOINT write")
    try:
        write.value = write.work(_RemoteTables(session))
        session.wait()
    except psycopg.Error:
        raise
    except Exception as error:
        write.error = error
        _undo(session, "ROLLBACK TO write")
    session.execute("RELEASE write")


def _address(url: str) -> str:
    # A stray @ or / would put part of the password into the host, and so into a message.
    if "@" in re.sub(r"^\w+://([^@/]*@)?", "", url).partition("?")[0]:
        raise UnusableDatabase(_BAD_URL)
    try:
        given: dict[str, Any] = _DEFAULTS | conninfo_to_dict(url)
        return make_conninfo(**given)
    except psycopg.Error as error:
        if unknown := re.search(r'invalid URI query parameter: "(\w+)"', str(error)):
            cure = _SCHEMA_CURE if unknown[1] == "schema" else ""
            problem = f"its URL has the parameter {unknown[1]}, which PostgreSQL does not know"
            raise UnusableDatabase(f"{problem}. Remove it{cure}") from None
        raise UnusableDatabase(_BAD_URL) from None


def _cause(error: psycopg.Error) -> str:
    """Without the detail, which can quote a row, and so a secret."""
    return error.diag.message_primary or str(error).strip().partition("\n")[0]
