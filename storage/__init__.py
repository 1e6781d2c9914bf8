"""All that knows SQL. `open_store` is its one public name."""

from pathlib import Path

from game import StorageError
from storage.database import Database
from storage.schema import UnusableDatabase
from storage.sqlite import SQLite

__all__ = ["open_store"]

IN_MEMORY = "sqlite:///:memory:"


def open_store(url: str) -> Database:
    """Open a database, creating or migrating it as needed. Raises StorageError if it cannot."""
    if not url.startswith("sqlite:///") or url == "sqlite:///":
        raise UnusableDatabase("DATABASE_URL must look like sqlite:///hunch.db.")
    path = Path(url.removeprefix("sqlite:///")).expanduser()
    try:
        return SQLite(None if url == IN_MEMORY else path)
    except StorageError as error:
        raise type(error)(f"Cannot use the database {path}: {error}.") from None
