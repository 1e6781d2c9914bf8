"""The one task that applies deadlines and delivers what the outbox holds."""

import asyncio
import logging
from collections import defaultdict

from discord.ext import tasks

from cogs.client import Hunch, HunchCog
from game import StorageError
from game.retention import erase_expired

log = logging.getLogger("hunch.sweeper")

DEADLINES_PER_SWEEP = 200
DELIVERIES_PER_SWEEP = 20


class Sweeper(HunchCog):
    def __init__(self, bot: Hunch) -> None:
        super().__init__(bot)
        self._deliveries: set[asyncio.Task[None]] = set()
        self._failing = False

    async def cog_load(self) -> None:
        self.sweep.start()
        self.tidy.start()

    async def cog_unload(self) -> None:
        self.sweep.cancel()
        self.tidy.cancel()
        if self._deliveries:
            await asyncio.wait(self._deliveries, timeout=1)

    # An error that left one of these loops would end it for good.
    @tasks.loop(seconds=1)
    async def sweep(self) -> None:
        try:
            await self.bot.outbox.pass_deadlines(DEADLINES_PER_SWEEP)
            room = DELIVERIES_PER_SWEEP - len(self._deliveries)
            by_channel = defaultdict(list)
            for view in await self.bot.outbox.take_due(room):
                by_channel[view.place.channel].append(view)
            for views in by_channel.values():
                task = asyncio.create_task(self.bot.courier.deliver(views))
                self._deliveries.add(task)
                task.add_done_callback(self._deliveries.discard)
        except Exception as error:
            if not self._failing:  # once for each outage, not once a second
                unexpected = not isinstance(error, StorageError)
                log.error("Deadlines are waiting: %s", error, exc_info=unexpected)
            self._failing = True
        else:
            self._failing = False

    @tasks.loop(hours=1)
    async def tidy(self) -> None:
        await self.bot.wait_until_ready()  # until then, no server seems to have the bot
        try:
            present = {guild.id for guild in self.bot.guilds}
            await erase_expired(self.bot.store, self.bot.clock(), self.bot.share, present)
        except Exception as error:
            log.error(
                "Old data is waiting: %s", error, exc_info=not isinstance(error, StorageError)
            )
