"""Deadlines, and what the bot owes channels.

A notice is written in the transaction that causes it, held while it is delivered, and removed
afterwards. So a crash can delay it, but cannot lose it.
"""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.forgetting import forget_if_settled
from game.model import Game, Place
from game.rules import Draw
from game.store import Errand, Share, Store, Transaction
from game.views import View
from game.visit import BOARD_SECONDS, Visit, due, take_notice

RETRY_SECONDS = (5, 30, 120, 600, 1800)


class Outbox:
    def __init__(self, store: Store, clock: Callable[[], float], draw: Draw, share: Share) -> None:
        self._store = store
        self._clock = clock
        self._draw = draw
        self._share = share

    async def pass_deadlines(self, most: int) -> None:
        def apply(place: Place, tx: Transaction) -> None:
            Visit(tx, place, now, self._draw).pass_deadline()

        now = self._clock()
        places = await self._store.read(lambda tx: tx.games.overdue(now, most, self._share))
        await asyncio.gather(*(self._store.write(p.channel, partial(apply, p)) for p in places))

    async def take_due(self, most: int) -> list[View]:
        """Hold what is due, oldest first. Report each with `delivered` or `undelivered`."""
        now = self._clock()
        notices = await self._store.read(lambda tx: tx.notices.due(now, most, self._share))
        taking = (
            self._store.write(channel, partial(take_notice, notice_id=notice_id, now=now))
            for notice_id, channel in notices
        )
        return [view for view in await asyncio.gather(*taking) if view]

    async def delivered(self, view: View, message: int = 0) -> None:
        """`message` is the id of the message that was posted, if one was."""

        def work(tx: Transaction) -> None:
            assert view.notice
            tx.notices.remove(view.notice.id)
            if view.rules.event is None or (game := tx.games.get(view.game)) is None:
                return
            if view.notice.errand is Errand.NEWS and view.result is None:
                tx.games.save(replace(game, board=message))
            if view.result is None and (game.ending or game.moves != view.guesses):
                # The pause is counted from here, so no two edits of a board are any closer.
                tx.notices.keep(game.id, game.place, Errand.BOARD, now + BOARD_SECONDS)
            forget_if_settled(tx, game)

        if view.notice:
            now = self._clock()
            await self._store.write(view.place.channel, work)

    async def undelivered(self, view: View, reason: str = "", *, retry: bool = True) -> None:
        """Try again later. When the tries run out, a post waits for the channel's next request."""

        def work(tx: Transaction) -> None:
            failures = max(view.notice.tries, 1) if view.notice else 1
            when = None
            if retry and failures <= len(RETRY_SECONDS):
                when = due(view.place, now + RETRY_SECONDS[failures - 1])
            if view.notice is None:
                tx.notices.add(view.game, view.place, Errand.NEWS, when)
            elif when is not None or view.notice.errand in (Errand.NEWS, Errand.WARNING):
                tx.notices.release(view.notice.id, when)
            else:
                tx.notices.remove(view.notice.id)
                if game := tx.games.get(view.game):
                    _give_up(tx, game, view.notice.errand, reason, now)
            if view.rules.event and (game := tx.games.get(view.game)):
                forget_if_settled(tx, game)

        if view.notice or (view.result and not view.private):
            now = self._clock()
            await self._store.write(view.place.channel, work)


def _give_up(tx: Transaction, game: Game, errand: Errand, reason: str, now: float) -> None:
    if errand is Errand.BOARD:
        tx.games.save(replace(game, board=0))
    else:
        tx.games.save(replace(game, role_problem=reason))
        tx.notices.add(game.id, game.place, Errand.WARNING, now)
