"""Servers and their settings."""

from functools import lru_cache

from game.model import ServerSettings
from game.store import Share
from storage.codec import Codec
from storage.sql import Table, in_share

_SETTINGS = Codec(ServerSettings)
_load = lru_cache(maxsize=256)(_SETTINGS.load)


class Servers(Table):
    def settings(self, server: int) -> ServerSettings:
        row = self._run("SELECT settings FROM servers WHERE id = ?", (server,)).fetchone()
        return _load(row[0] if row else "{}")

    def enrol(self, server: int) -> ServerSettings:
        if server:
            sql = "INSERT INTO servers (id, settings) VALUES (?, '{}') ON CONFLICT DO NOTHING"
            self._run(sql, (server,))
        return self.settings(server)

    def save(self, server: int, settings: ServerSettings) -> None:
        sql = """INSERT INTO servers (id, settings) VALUES (?, ?)
                 ON CONFLICT (id) DO UPDATE SET settings = excluded.settings"""
        self._run(sql, (server, _SETTINGS.dump(settings)))

    def removals(self, share: Share) -> list[tuple[int, float | None]]:
        sql = f"SELECT id, removed_at FROM servers WHERE {in_share(share, 'id')}"
        return self._run(sql).fetchall()

    def mark_removed(self, server: int, removed_at: float | None) -> None:
        self._run("UPDATE servers SET removed_at = ? WHERE id = ?", (removed_at, server))
