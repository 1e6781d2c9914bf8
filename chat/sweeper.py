"""The tasks that run by the clock: deadlines and deliveries, long jobs, and the clean-up."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from discord.ext import commands, tasks

from chat.client import Hunch, HunchCog
from game import StorageError
from game.services import retention

log = logging.getLogger("hunch.sweeper")

DEADLINES_PER_SWEEP = 200
DELIVERIES_AT_ONCE = 40
RESERVED_FOR_RESULTS = 20
LARGEST_CLOCK_STEP = 3600


class Sweeper(HunchCog):
    def __init__(self, bot: Hunch) -> None:
        super().__init__(bot)
        self._deliveries: set[asyncio.Task[None]] = set()
        self._failing: set[str] = set()
        self._clock_offset: float | None = None

    async def cog_load(self) -> None:
        for loop in (self.sweep, self.resume_jobs, self.tidy):
            loop.start()

    async def cog_unload(self) -> None:
        for loop in (self.sweep, self.resume_jobs, self.tidy):
            loop.cancel()
        if self._deliveries:
            await asyncio.wait(self._deliveries, timeout=1)

    @tasks.loop(seconds=1)
    async def sweep(self) -> None:
        with self._alone("Deadlines"):
            await self.bot.outbox.pass_deadlines(DEADLINES_PER_SWEEP)
        with self._alone("Announcements"):
            await self._deliver()
        if self._failing.isdisjoint(("Deadlines", "Announcements")):
            self.bot.swept_at = self.bot.loop.time()

    @tasks.loop(seconds=5)
    async def resume_jobs(self) -> None:
        if self.bot.share.holds(0):  # one process does it for all
            with self._alone("Erasures and resets"):
                await self.bot.jobs.resume()

    @tasks.loop(hours=1)
    async def tidy(self) -> None:
        await self.bot.wait_until_ready()  # until then, no server seems to have the bot
        store, now, share = self.bot.store, self.bot.clock(), self.bot.share
        if not self._clock_is_steady(now):
            log.warning("The clock has jumped, so this hour's clean-up is left out")
            return
        with self._alone("Deadlines that a wrong clock has set"):
            await retention.undo_wrong_clock(store, now, share)
        with self._alone("Old data"):
            present = {guild.id for guild in self.bot.guilds} | self.bot.servers_without_bot
            self.bot.servers_without_bot.clear()
            await retention.erase_expired(store, now, share, present)

    @commands.Cog.listener()
    async def on_use_without_bot(self, server: int) -> None:
        with self._alone("Notes of servers in use"):
            await retention.note_use(self.bot.store, server)

    async def _deliver(self) -> None:
        room = max(DELIVERIES_AT_ONCE - len(self._deliveries), 0)
        views = await self.bot.outbox.take_due(room, RESERVED_FOR_RESULTS)
        self.bot.seals.expect(views)
        by_channel = defaultdict(list)
        for view in views:
            by_channel[view.place.channel].append(view)
        for of_one_channel in by_channel.values():
            task = asyncio.create_task(self.bot.courier.deliver(of_one_channel))
            self._deliveries.add(task)
            task.add_done_callback(self._deliveries.discard)

    def _clock_is_steady(self, now: float) -> bool:
        """Whether it has kept pace since the last round. A wrong clock must erase nothing."""
        before, self._clock_offset = self._clock_offset, now - self.bot.loop.time()
        return before is None or abs(self._clock_offset - before) < LARGEST_CLOCK_STEP

    @contextmanager
    def _alone(self, work: str) -> Iterator[None]:
        """Log a failure, once for each outage. If it left its loop, it would end that for good."""
        try:
            yield
        except Exception as error:
            if work not in self._failing:
                unexpected = not isinstance(error, StorageError)
                log.error("%s must wait: %s", work, error, exc_info=unexpected)
            self._failing.add(work)
        else:
            self._failing.discard(work)
