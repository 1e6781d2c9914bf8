"""Servers and their settings."""

from functools import lru_cache

from game.model import ServerSettings
from storage.codec import Codec
from storage.sql import Table

_SETTINGS = Codec(ServerSettings)
_load = lru_cache(maxsize=256)(_SETTINGS.load)


class Servers(Table):
    def settings(self, server: int) -> ServerSettings:
        row = self._run("SELECT settings FROM servers WHERE id = ?", (server,)).fetchone()
        return _load(row[0] if row else "{}")

    def save(self, server: int, settings: ServerSettings) -> None:
        sql = """INSERT INTO servers (id, settings) VALUES (?, ?)
                 ON CONFLICT (id) DO UPDATE SET settings = excluded.settings"""
        self._run(sql, (server, _SETTINGS.dump(settings)))
