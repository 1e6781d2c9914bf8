"""SQLite: one writer, whose every commit reaches the disk, and readers beside it."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import TypeVar

from game import StorageError
from game.store import Transaction
from storage import schema
from storage.database import Database, Job
from storage.schema import UnusableDatabase
from storage.tables import Tables

T = TypeVar("T")

DIALECT = {"serial": "INTEGER PRIMARY KEY AUTOINCREMENT", "clustered": "WITHOUT ROWID"}
# Short enough that "not counted" still reaches the player as a first answer.
LOCK_WAIT_SECONDS = 1
_WORTH_WAITING_FOR = ("SQLITE_BUSY", "SQLITE_FULL", "SQLITE_IOERR")


class SQLite(Database):
    def __init__(self, path: Path | None) -> None:
        """Open or create the database at `path`, or one in memory."""
        super().__init__(writers=1, channels_per_batch=128)
        self._path = path
        self._idle_readers: SimpleQueue[sqlite3.Connection] = SimpleQueue()
        self._writer = _open(path)
        self._tables = Tables(self._writer)

    async def read(self, work: Callable[[Transaction], T]) -> T:
        # A database in memory exists on one connection only.
        return await (super().read(work) if self._path else self.write(0, work))

    def _write(self, channels: list[int], jobs: list[Job]) -> None:
        run = self._writer.execute
        with _transaction(self._writer, "BEGIN IMMEDIATE"):
            for job in jobs:
                run("SAVEPOINT job")
                try:
                    job.value = job.work(self._tables)
                except sqlite3.OperationalError:
                    raise  # a full or failing disk may have undone the whole transaction
                except Exception as error:
                    job.error = error
                    run("ROLLBACK TO job")
                run("RELEASE job")

    def _read(self, work: Callable[[Transaction], T]) -> T:
        try:
            connection = self._idle_readers.get_nowait()
        except Empty:
            with _as_storage_error():
                connection = _connect(self._path)
        try:
            with _transaction(connection, "BEGIN"):
                return work(Tables(connection))
        finally:
            self._idle_readers.put(connection)

    def _disconnect(self) -> None:
        while not self._idle_readers.empty():
            self._idle_readers.get().close()
        self._writer.close()


def _connect(path: Path | None) -> sqlite3.Connection:
    return sqlite3.connect(
        path or ":memory:", LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
    )


def _open(path: Path | None) -> sqlite3.Connection:
    if sqlite3.sqlite_version_info < (3, 35):
        raise UnusableDatabase(
            f"this Python has SQLite {sqlite3.sqlite_version}, not 3.35 or newer"
        )
    try:
        if path and not path.exists():
            path.touch(mode=0o600)  # it will hold the secrets of open games
        with closing(_connect(path)) as probe:
            schema.stored_format(probe, _table_names(probe))  # before anything is changed
        connection = _connect(path)
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA secure_delete = ON")  # erased rows leave no trace in the file
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            schema.migrate(connection, _table_names(connection), DIALECT)
    except FileNotFoundError:
        raise UnusableDatabase("its folder does not exist") from None
    except OSError as error:
        raise UnusableDatabase(f"it cannot be created ({error.strerror})") from None
    except sqlite3.Error as error:
        passing = error.sqlite_errorname.startswith(_WORTH_WAITING_FOR)
        raise (StorageError if passing else UnusableDatabase)(str(error)) from None
    return connection


def _table_names(connection: sqlite3.Connection) -> list[str]:
    sql = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%'"
    return [name for (name,) in connection.execute(sql)]


@contextmanager
def _as_storage_error() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise StorageError(str(error)) from error


@contextmanager
def _transaction(connection: sqlite3.Connection, begin: str) -> Iterator[None]:
    with _as_storage_error(), connection:  # commits, or rolls back
        connection.execute(begin)
        yield
