"""The pace of all requests other than answers, which count against the bot's rate limit."""

import asyncio

from game.services.store import Shards

REQUESTS_PER_SECOND = 40  # of the 50 that Discord allows a bot, in all its processes


class Pacer:
    def __init__(self, shards: Shards) -> None:
        self._pause = shards.count / len(shards.ids) / REQUESTS_PER_SECOND
        self._next_slot = 0.0

    async def wait(self) -> None:
        """Until one more request fits."""
        now = asyncio.get_running_loop().time()
        slot = max(self._next_slot, now)
        self._next_slot = slot + self._pause
        await asyncio.sleep(slot - now)
