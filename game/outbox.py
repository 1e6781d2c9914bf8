"""Deadlines, and what the bot owes channels because of them.

A notice is written in the transaction that causes it, held while it is delivered, and removed
afterwards. So a crash can delay it, but cannot lose it.
"""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from game.model import Place, Step
from game.store import Errand, Store, Transaction
from game.views import View, view_of
from game.visit import HOLD_SECONDS, Visit, first_due, result

RETRY_SECONDS = (5, 30, 120, 600, 1800)


@dataclass(frozen=True, slots=True)
class Delivery:
    errand: Errand
    view: View


class Outbox:
    def __init__(self, store: Store, clock: Callable[[], float]) -> None:
        self._store = store
        self._clock = clock

    async def pass_deadlines(self, most: int) -> None:
        now = self._clock()

        def apply(place: Place, tx: Transaction) -> None:
            Visit(tx, place, now).pass_deadline()

        places = await self._store.read(lambda tx: tx.games.overdue(now, most))
        await asyncio.gather(*(self._store.write(p.channel, partial(apply, p)) for p in places))

    async def take_due(self, most: int) -> list[Delivery]:
        """Hold what is due. Report each with `delivered` or `undelivered`."""
        now = self._clock()

        def take(notice_id: int, tx: Transaction) -> Delivery | None:
            notice = tx.notices.hold(notice_id, now, now + HOLD_SECONDS)
            if notice is None or (game := tx.games.get(notice.game)) is None:
                return None
            return Delivery(notice.errand, view_of(Step(game), result(tx, game), notice=notice.id))

        due = await self._store.read(lambda tx: tx.notices.due(now, most))
        taken = (self._store.write(channel, partial(take, notice)) for notice, channel in due)
        return [delivery for delivery in await asyncio.gather(*taken) if delivery]

    async def delivered(self, view: View) -> None:
        if (notice := view.notice) is not None:
            await self._store.write(view.place.channel, lambda tx: tx.notices.remove(notice))

    async def undelivered(self, view: View, *, retry: bool = True) -> None:
        """Keep a result for another try; when those run out, for the channel's next request."""
        now = self._clock()

        def work(tx: Transaction) -> None:
            tries = 1 if view.notice is None else tx.notices.tries(view.notice)
            due = None
            if retry and tries <= len(RETRY_SECONDS):
                due = first_due(view.place, now + RETRY_SECONDS[tries - 1])
            if view.notice is None:
                tx.notices.add(view.game, view.place, Errand.NEWS, due)
            else:
                tx.notices.release(view.notice, due)

        if view.notice is not None or (view.result and not view.private):
            await self._store.write(view.place.channel, work)
