"""Numbered migrations. A file in migrations/ never changes once it has been released."""

import re
from importlib.resources import files

from game import StorageError
from storage.sql import Link

VERSION_TABLE = "hunch_format"
TABLES_WITH_SERIAL_IDS = ("games", "notices")


class UnusableDatabase(StorageError):
    """Waiting will not help: the operator has to change something."""


def migrations() -> list[str]:
    folder = files("storage") / "migrations"
    names = sorted(entry.name for entry in folder.iterdir() if entry.name.endswith(".sql"))
    return [(folder / name).read_text(encoding="utf-8") for name in names]


def table_names(version: int | None = None) -> list[str]:
    """The tables that hold data, in a format or in the latest."""
    return re.findall(r"^CREATE TABLE (\w+)", "".join(migrations()[:version]), re.MULTILINE)


def stored_format(link: Link) -> int:
    """The format of a database, 0 if it is empty. Refuses one that is not ours to change."""
    if VERSION_TABLE not in (tables := link.table_names()):
        if tables:
            raise UnusableDatabase("it holds another program's tables. Give Hunch one of its own")
        return 0
    stored = int(link.execute(f"SELECT MAX(version) FROM {VERSION_TABLE}").fetchone()[0])
    if stored > (known := len(migrations())):
        raise UnusableDatabase(
            f"it was written by a newer Hunch (format {stored}; this release reads up to {known}). "
            "It has not been changed. Upgrade Hunch"
        )
    return stored


def migrate(link: Link, version: int | None = None) -> None:
    """Bring a database up to a format, or to the latest. The link must be one for writing."""
    stored = stored_format(link)
    if stored == 0:
        link.execute(f"CREATE TABLE {VERSION_TABLE} (version INTEGER PRIMARY KEY)")
    for number, script in enumerate(migrations()[stored:version], start=stored + 1):
        for statement in re.sub("--.*", "", script).format_map(link.dialect).split(";"):
            if statement.strip():
                link.execute(statement)
        link.execute(f"INSERT INTO {VERSION_TABLE} (version) VALUES (?)", (number,))
