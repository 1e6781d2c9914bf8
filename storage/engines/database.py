"""What every database shares: a fair queue of writes, committed in batches."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from game.model.loading import NotLoaded
from game.services.store import Transaction

T = TypeVar("T")

READERS = 3
# A busy channel gets this many writes into a batch, then the others have their turn.
MOST_PER_CHANNEL = 32


@dataclass(slots=True)
class Write:
    work: Callable[[Transaction], Any]
    done: asyncio.Future[Any]
    channel: int
    postponed: bool = False  # by the engine, to the next batch
    value: Any = None
    error: Exception | None = None


class Database(ABC):
    """The core's `Store`."""

    def __init__(self, *, writers: int, channels_per_batch: int, pause: float = 0) -> None:
        """`pause` is the wait between batches that follow each other, for more writes to join."""
        self._pause = pause
        self._most_writers = writers
        self._channels_per_batch = channels_per_batch
        self._write_threads = ThreadPoolExecutor(writers, "hunch-write")
        self._read_threads = ThreadPoolExecutor(READERS, "hunch-read")
        self._queues: dict[int, deque[Write]] = {}
        self._ready: deque[int] = deque()  # channels with writes, and none in a running batch
        self._writers: set[asyncio.Task[None]] = set()
        self._loading: dict[int, asyncio.Task[None]] = {}  # by the channel that waits for it

    async def write(self, channel: int, work: Callable[[Transaction], T]) -> T:
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        if channel not in self._queues:
            self._queues[channel] = deque()
            self._ready.append(channel)
        self._queues[channel].append(Write(work, done, channel))
        self._start_a_writer()
        return await done

    async def read(self, work: Callable[[Transaction], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(
            self._read_threads, self._read, work
        )

    async def close(self) -> None:
        """Finish the writes in hand, and let go of the database."""
        while tasks := self._writers | set(self._loading.values()):
            await asyncio.wait(tasks)
        self._write_threads.shutdown()
        self._read_threads.shutdown()
        self._disconnect()

    def _start_a_writer(self) -> None:
        if self._ready and len(self._writers) < self._most_writers:
            self._writers.add(asyncio.create_task(self._drain()))

    async def _drain(self) -> None:
        try:
            while self._ready:
                await self._write_batch()
                if self._ready and self._pause:
                    await asyncio.sleep(self._pause)
        finally:
            # Not in a done callback: a write that came before it ran would find no free writer.
            self._writers -= {asyncio.current_task()}

    async def _write_batch(self) -> None:
        channels = _take(self._ready, self._channels_per_batch)
        writes = [
            write
            for channel in channels
            for write in _take(self._queues[channel], MOST_PER_CHANNEL)
        ]
        try:
            await self._write(channels, writes)
        except Exception as error:
            for write in writes:
                write.error = None if write.postponed else error
        self._postpone_for_loading(writes)
        for write in reversed(writes):
            if write.postponed:
                self._queues[write.channel].appendleft(Write(write.work, write.done, write.channel))
        for write in writes:
            if write.postponed or write.done.cancelled():
                continue
            if write.error:
                write.done.set_exception(write.error)
            else:
                write.done.set_result(write.value)
        for channel in channels:
            if channel in self._loading:
                continue
            if self._queues[channel]:
                self._ready.append(channel)
            else:
                del self._queues[channel]

    def _postpone_for_loading(self, writes: list[Write]) -> None:
        """A write that needs a word list waits for it, and so does the rest of its channel."""
        for write in writes:
            if isinstance(write.error, NotLoaded):
                write.postponed = True
                self._loading[write.channel] = asyncio.create_task(self._load(write, write.error))

    async def _load(self, write: Write, missing: NotLoaded) -> None:
        try:
            await asyncio.to_thread(missing.load)
        except Exception as error:  # the same write would only ask for it again
            self._queues[write.channel][0].work = partial(_raise, error)
        del self._loading[write.channel]
        self._ready.append(write.channel)
        self._start_a_writer()

    async def _in_thread(self, work: Callable[..., T], *arguments: object) -> T:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._write_threads, work, *arguments)

    @abstractmethod
    async def _write(self, channels: list[int], writes: list[Write]) -> None:
        """Run the writes in one transaction, so that one which raises is undone alone."""

    @abstractmethod
    def _read(self, work: Callable[[Transaction], T]) -> T: ...

    @abstractmethod
    def _disconnect(self) -> None: ...


def run_in_order(writes: Iterable[Write], run: Callable[[Write], None], seconds: float) -> None:
    """Run one channel's writes. The rest are postponed once the time is up, and after one that
    needs a word list, so that they stay behind it."""
    stop_at, must_wait = time.monotonic() + seconds, False
    for write in writes:
        write.postponed = must_wait
        if not must_wait:
            run(write)
            must_wait = time.monotonic() > stop_at or isinstance(write.error, NotLoaded)


def _raise(error: Exception, _: Transaction) -> None:
    raise error


def _take(queue: deque[T], most: int) -> list[T]:
    return [queue.popleft() for _ in range(min(most, len(queue)))]
