"""Each server's own settings."""

from collections.abc import Callable
from dataclasses import replace

from game.model.values import ServerSettings
from game.modes.base import check_range
from game.play.rules import Draw
from game.services import damage
from game.services.daily import pin_today
from game.services.store import Store, Transaction, server_queue
from game.text.zones import read_zone

SHORTEST_IDLE, LONGEST_IDLE = 5, 7 * 24 * 60


class Servers:
    def __init__(self, store: Store, clock: Callable[[], float], draw: Draw) -> None:
        self._store = store
        self._clock = clock
        self._draw = draw

    async def settings(self, server: int) -> ServerSettings:
        return await self._store.read(lambda tx: tx.servers.settings(server))

    async def set_idle(self, server: int, minutes: int) -> ServerSettings:
        check_range("minutes", minutes, SHORTEST_IDLE, LONGEST_IDLE)
        return await self._change(server, lambda old: replace(old, idle_minutes=minutes))

    async def set_typed(self, server: int, channel: int, enabled: bool) -> ServerSettings:
        def change(old: ServerSettings) -> ServerSettings:
            others = tuple(other for other in old.typed_channels if other != channel)
            return replace(old, typed_channels=(*others, channel) if enabled else others)

        return await self._change(server, change)

    async def set_zone(self, server: int, text: str) -> ServerSettings:
        zone = read_zone(text)
        return await self._change(server, lambda old: replace(old, zone=zone))

    async def _change(
        self, server: int, change: Callable[[ServerSettings], ServerSettings]
    ) -> ServerSettings:
        def work(tx: Transaction) -> ServerSettings:
            settings = change(old := tx.servers.settings(server))
            if settings.zone != old.zone:
                pin_today(tx, server, self._clock(), self._draw)
            tx.servers.save(server, settings)
            return settings

        return await damage.write(self._store, server_queue(server), work)
