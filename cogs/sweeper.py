"""The one task that applies deadlines and delivers what the outbox holds."""

import asyncio
import logging
from contextlib import suppress

import discord
from discord.ext import tasks

from cogs.client import Hunch, HunchCog
from cogs.responder import SEND_ERRORS
from cogs.ui.board import view_card
from game import StorageError
from game.outbox import Delivery
from game.retention import erase_expired
from game.visit import HOLD_SECONDS

log = logging.getLogger("hunch.sweeper")

DEADLINES_PER_SWEEP = 200
DELIVERIES_PER_SWEEP = 20  # Discord allows a bot 50 requests a second in all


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
            for delivery in await self.bot.outbox.take_due(room):
                task = asyncio.create_task(self._deliver(delivery))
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
        try:
            await erase_expired(self.bot.store, self.bot.clock())
        except Exception as error:
            log.error(
                "Old data is waiting: %s", error, exc_info=not isinstance(error, StorageError)
            )

    async def _deliver(self, delivery: Delivery) -> None:
        view = delivery.view
        channel = self.bot.get_partial_messageable(view.place.channel)
        with suppress(StorageError):  # the hold runs out, and the nonce stops a second post
            try:
                async with asyncio.timeout(HOLD_SECONDS * 0.75):
                    await channel.send(**view_card(view).arguments(), nonce=f"hunch-{view.notice}")
            except SEND_ERRORS as error:
                log.warning("Could not post in channel %d: %s", channel.id, error)
                await self.bot.outbox.undelivered(view, retry=not is_refusal(error))
            else:
                await self.bot.outbox.delivered(view)


def is_refusal(error: BaseException) -> bool:
    """Whether Discord would say the same again. Many such calls get a bot's address blocked."""
    return isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429
