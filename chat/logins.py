"""Turns to log in, which several processes share out through the database."""

import asyncio
from collections.abc import Callable

from game.services.store import Store

IDENTIFY_SECONDS = 5.5  # Discord allows one login in 5
LONGEST_WAIT = 120  # for a turn that was booked by a wrong clock


async def wait_for_turn(store: Store, clock: Callable[[], float]) -> None:
    turn = await store.write(0, lambda tx: tx.slots.book("identify", clock(), IDENTIFY_SECONDS))
    await asyncio.sleep(min(turn - clock(), LONGEST_WAIT))
