"""The databases in fixtures/, as earlier releases wrote them."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from storage import schema
from storage.transfer import copy_database
from storage.urls import is_postgres, open_link

FIXTURES = Path(__file__).parent / "fixtures"


def restore(format, url):
    """Put a fixture into an empty database of either kind, without migrating it."""
    with tempfile.TemporaryDirectory() as folder:
        with closing(sqlite3.connect(f"{folder}/released.db")) as connection:
            connection.executescript((FIXTURES / f"format{format}.sql").read_text("utf-8"))
        copy_database(f"sqlite:///{folder}/released.db", url, lambda done, total: None)


def outline(url):
    """A database's format, its indexes, and each table's columns and count of rows."""
    indexes = "SELECT sql FROM sqlite_master WHERE type = 'index'"
    if is_postgres(url):
        indexes = "SELECT indexdef FROM pg_indexes WHERE schemaname = current_schema()"
    with open_link(url) as link:
        tables = {}
        for table in link.table_names():
            columns = link.execute(f"SELECT * FROM {table} LIMIT 0").description
            (rows,) = link.execute(f"SELECT COUNT(*) FROM {table}").fetchone()
            tables[table] = [column[0] for column in columns], rows
        return schema.stored_format(link), set(link.execute(indexes).fetchall()), tables
