"""The tasks that run by the clock: deadlines and deliveries, long jobs, and the clean-up."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import discord
from discord.ext import tasks

from chat.courier import Courier
from chat.news import NewsPoster
from chat.seals import Seals
from game import StorageError
from game.services import retention
from game.services.jobs import Jobs
from game.services.outbox import Outbox
from game.services.store import Shards, Store

log = logging.getLogger("hunch.sweeper")

DEADLINES_PER_SWEEP = 200
DELIVERIES_AT_ONCE = 40
RESERVED_FOR_RESULTS = 20
LARGEST_CLOCK_STEP = 3600


@dataclass
class Sweeper:
    client: discord.Client
    store: Store
    clock: Callable[[], float]
    shards: Shards
    outbox: Outbox
    jobs: Jobs
    courier: Courier
    seals: Seals
    news: NewsPoster

    def __post_init__(self) -> None:
        self.swept_at = 0.0  # by the event loop's clock
        self._tasks: set[asyncio.Task[None]] = set()
        self._deliveries: set[asyncio.Task[None]] = set()
        self._failing: set[str] = set()
        self._clock_offset: float | None = None
        self._used_without_bot: set[int] = set()  # servers, since the last clean-up

    def start(self) -> None:
        for loop in (self.sweep, self.post_news, self.resume_jobs, self.tidy):
            loop.start()

    async def stop(self) -> None:
        for loop in (self.sweep, self.post_news, self.resume_jobs, self.tidy):
            loop.cancel()
        if self._deliveries:
            await asyncio.wait(self._deliveries, timeout=1)

    @tasks.loop(seconds=1)
    async def sweep(self) -> None:
        with self._alone("Deadlines"):
            await self.outbox.pass_deadlines(DEADLINES_PER_SWEEP)
        with self._alone("Announcements"):
            await self._deliver()
        if self._failing.isdisjoint(("Deadlines", "Announcements")):
            self.swept_at = self.client.loop.time()

    @tasks.loop(seconds=1)
    async def post_news(self) -> None:
        with self._alone("The news"):
            await self.news.post_due()

    @tasks.loop(seconds=5)
    async def resume_jobs(self) -> None:
        if self.shards.serves(0):  # one process does it for all
            with self._alone("Erasures and resets"):
                await self.jobs.resume()

    @tasks.loop(hours=1)
    async def tidy(self) -> None:
        await self.client.wait_until_ready()  # until then, no server seems to have the bot
        store, now, shards = self.store, self.clock(), self.shards
        if not self._clock_is_steady(now):
            log.warning("The clock has jumped, so this hour's clean-up is left out")
            return
        with self._alone("Deadlines that a wrong clock has set"):
            await retention.undo_wrong_clock(store, now, shards)
        with self._alone("Old data"):
            present = {guild.id for guild in self.client.guilds} | self._used_without_bot
            self._used_without_bot.clear()
            await retention.erase_expired(store, now, shards, present)

    def note_use_without_bot(self, server: int) -> None:
        """A server that has the commands but no bot user must not be taken for removed."""

        async def note() -> None:
            with self._alone("Notes of servers in use"):
                await retention.note_use(self.store, server)

        if server not in self._used_without_bot:
            self._used_without_bot.add(server)
            _start(note(), self._tasks)

    async def _deliver(self) -> None:
        room = max(DELIVERIES_AT_ONCE - len(self._deliveries), 0)
        views = await self.outbox.take_due(room, RESERVED_FOR_RESULTS)
        self.seals.expect(views)
        by_channel = defaultdict(list)
        for view in views:
            by_channel[view.place.channel].append(view)
        for of_one_channel in by_channel.values():
            _start(self.courier.deliver(of_one_channel), self._deliveries)

    def _clock_is_steady(self, now: float) -> bool:
        """Whether it has kept pace since the last round. A wrong clock must erase nothing."""
        before, self._clock_offset = self._clock_offset, now - self.client.loop.time()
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


def _start(work: Coroutine[None, None, None], running: set[asyncio.Task[None]]) -> None:
    running.add(task := asyncio.create_task(work))
    task.add_done_callback(running.discard)
