"""Deadlines, and what the bot owes channels.

A notice is written in the transaction that causes it, held while it is delivered, and removed
afterwards. So a crash can delay it, but cannot lose it.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from game.model.errors import DamagedGame
from game.model.values import Game
from game.play.rules import Draw
from game.play.views import View
from game.services import damage
from game.services.erasure import forget_if_settled
from game.services.store import Errand, Share, Store, Transaction
from game.services.unit_of_work import HOLD_SECONDS, Visit, due, owe_board, take_notice

log = logging.getLogger("hunch.outbox")

T = TypeVar("T")

RETRY_SECONDS = (5, 30, 120, 600, 1800)


class Outbox:
    def __init__(self, store: Store, clock: Callable[[], float], draw: Draw, share: Share) -> None:
        self._store = store
        self._clock = clock
        self._draw = draw
        self._share = share

    async def pass_deadlines(self, most: int) -> None:
        """Those that players are waiting for go first."""

        def apply(channel: int, tx: Transaction) -> None:
            Visit(tx, channel, now, self._draw).pass_deadline()

        now = self._clock()
        channels = await self._store.read(lambda tx: tx.games.overdue(now, most, self._share))
        await _each_alone(damage.write(self._store, c, partial(apply, c)) for c in channels)

    async def take_due(self, most: int, reserved: int = 0) -> list[View]:
        """Hold what is due. Report each with `delivered` or `undelivered`.

        Results and turns go before expiries, which leave `reserved` of the `most` places free.
        """

        def find(tx: Transaction) -> list[tuple[int, int, int]]:
            urgent = tx.notices.due(now, most, self._share, urgent=True)
            room = max(most - reserved - len(urgent), 0)
            return urgent + tx.notices.due(now, room, self._share, urgent=False)

        now = self._clock()
        taking = (
            damage.write(self._store, channel, partial(take_notice, notice_id, game_id, now))
            for notice_id, game_id, channel in await self._store.read(find)
        )
        return [view for view in await _each_alone(taking) if view]

    async def keep_holding(self, views: Iterable[View]) -> None:
        """For a delivery that takes long, so that nobody else makes it too."""

        def work(tx: Transaction) -> None:
            for notice in notices:
                tx.notices.extend(notice.id, self._clock() + HOLD_SECONDS)

        notices = [view.notice for view in views if view.notice]
        await self._store.write(0, work)

    async def set_aside(self, view: View, error: Exception) -> None:
        """For a game that cannot be put into a message."""
        await damage.set_aside(self._store, view.place.channel, DamagedGame(view.game, error))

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
                owe_board(tx, game, now)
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


async def _each_alone(works: Iterable[Awaitable[T]]) -> list[T]:
    """The results of those that succeed. It raises only if all fail, as in an outage."""
    results = await asyncio.gather(*works, return_exceptions=True)
    errors = [result for result in results if isinstance(result, BaseException)]
    if errors and len(errors) == len(results):
        raise errors[0]
    if errors:
        log.warning("%d deadlines or notices are waiting: %r", len(errors), errors[0])
    return [result for result in results if not isinstance(result, BaseException)]


def _give_up(tx: Transaction, game: Game, errand: Errand, reason: str, now: float) -> None:
    if errand is Errand.BOARD:
        tx.games.save(replace(game, board=0))
    else:
        tx.games.save(replace(game, role_problem=reason))
        tx.notices.add(game.id, game.place, Errand.WARNING, now)
