"""The real store, on a thread of its own, where it outlives each bot."""

import asyncio
import json
import random
import threading

from storage import IN_MEMORY, open_store
from storage.schema import table_names
from tests.crashes.clock import InlineLoop


class Database:
    """Its methods block, so each write is one commit and their order never varies."""

    def __init__(self, seed):
        self._seed = seed
        self._deals = 0  # commits that have drawn something
        self._dice = None
        self._loop = InlineLoop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._store = self._call(_open())

    def draw(self, size):
        """It depends only on the seed and on what has been committed."""
        self._dice = self._dice or random.Random(f"{self._seed}/{self._deals}")
        return self._dice.randrange(size)

    def write(self, channel, work):
        def afresh(tx):  # the store may run it again, once a word list is loaded
            self._dice = None
            return work(tx)

        value = self._call(self._store.write(channel, afresh))
        self._deals += self._dice is not None
        return value

    def read(self, work):
        return self._call(self._store.read(work))

    def rows(self):
        """Each table's rows, as dictionaries, with their JSON parsed."""

        def of(tx, table):
            cursor = tx.games._run(f"SELECT * FROM {table}")
            columns = [column[0] for column in cursor.description]
            return [dict(zip(columns, map(_parsed, row), strict=True)) for row in cursor.fetchall()]

        return self.read(lambda tx: {table: of(tx, table) for table in table_names()})

    def close(self):
        self._call(self._store.close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _call(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()


async def _open():
    return open_store(IN_MEMORY)


def _parsed(value):
    return json.loads(value) if isinstance(value, str) and value[:1] in ("{", "[") else value
