"""Numbered migrations. A file in migrations/ never changes once it has been released."""

import re
from collections.abc import Collection, Mapping
from importlib.resources import files

from game import StorageError
from storage.sql import Connection

VERSION_TABLE = "hunch_format"


class UnusableDatabase(StorageError):
    """Waiting will not help: the operator has to change something."""


def migrations() -> list[str]:
    folder = files("storage") / "migrations"
    names = sorted(entry.name for entry in folder.iterdir() if entry.name.endswith(".sql"))
    return [(folder / name).read_text(encoding="utf-8") for name in names]


def table_names() -> list[str]:
    """The tables that hold data, in the latest format."""
    return re.findall(r"^CREATE TABLE (\w+)", "".join(migrations()), re.MULTILINE)


def stored_format(connection: Connection, tables: Collection[str]) -> int:
    """The format of a database, 0 if it is empty. Refuses one that is not ours to change."""
    if VERSION_TABLE not in tables:
        if tables:
            raise UnusableDatabase("it holds another program's tables. Give Hunch one of its own")
        return 0
    stored = int(connection.execute(f"SELECT MAX(version) FROM {VERSION_TABLE}").fetchone()[0])
    if stored > (known := len(migrations())):
        raise UnusableDatabase(
            f"it was written by a newer Hunch (format {stored}; this release reads up to {known}). "
            "It has not been changed. Upgrade Hunch"
        )
    return stored


def migrate(connection: Connection, tables: Collection[str], dialect: Mapping[str, str]) -> None:
    """Bring a database up to date, inside the caller's exclusive transaction."""
    stored = stored_format(connection, tables)
    if stored == 0:
        connection.execute(f"CREATE TABLE {VERSION_TABLE} (version INTEGER PRIMARY KEY)")
    for version, script in enumerate(migrations()[stored:], start=stored + 1):
        for statement in re.sub("--.*", "", script).format_map(dialect).split(";"):
            if statement.strip():
                connection.execute(statement)
        connection.execute(f"INSERT INTO {VERSION_TABLE} (version) VALUES (?)", (version,))
