"""Passing deadlines, and delivering notices.

A notice is written in the transaction that causes it, leased while it is delivered, and removed
afterwards. So a crash can delay it, but cannot lose it.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

from game.formats.base import Game
from game.model.errors import DamagedGame, NotAllowed
from game.model.notices import POSTS, Delivery, FollowUp, NoticeKind
from game.model.values import Draw
from game.play.views import View
from game.services import damage, notices
from game.services.erasure import erase_if_settled
from game.services.store import Shards, Store, Transaction
from game.services.units import open_unit
from game.text.messages import msg

log = logging.getLogger("hunch.outbox")

T = TypeVar("T")


class Outbox:
    def __init__(
        self, store: Store, clock: Callable[[], float], draw: Draw, shards: Shards
    ) -> None:
        self._store = store
        self._clock = clock
        self._draw = draw
        self._shards = shards

    async def pass_deadlines(self, most: int) -> None:
        """Those that players are waiting for go first."""

        def apply(channel: int, owner: int, tx: Transaction) -> None:
            open_unit(tx, channel, now, self._draw, owner).pass_deadline()

        now = self._clock()
        due = await self._store.read(lambda tx: tx.games.overdue(now, most, self._shards))
        await each_alone(
            damage.write(self._store, channel, partial(apply, channel, owner))
            for channel, owner in due
        )

    async def take_due(self, most: int, reserved: int = 0) -> list[View]:
        """Lease what is due. Report each with `delivered` or `undelivered`.

        Results and turns go before expiries, which leave `reserved` of the `most` places free.
        """

        def find(tx: Transaction) -> list[tuple[int, int, int]]:
            urgent = tx.notices.due(now, most, self._shards, urgent=True)
            room = max(most - reserved - len(urgent), 0)
            return urgent + tx.notices.due(now, room, self._shards, urgent=False)

        now = self._clock()
        taking = (
            damage.write(self._store, channel, partial(notices.take, notice_id, game_id, now))
            for notice_id, game_id, channel in await self._store.read(find)
        )
        return [view for view in await each_alone(taking) if view]

    async def renew(self, views: Iterable[View]) -> None:
        """Extend the leases of a delivery that takes long, so that nobody else makes it too."""

        def work(tx: Transaction) -> None:
            for notice in leased:
                tx.notices.extend(notice.id, self._clock() + notices.LEASE_SECONDS)

        leased = [view.notice for view in views if view.notice]
        await self._store.write(0, work)

    async def check_all_posted(self, channel: int) -> None:
        """For a command that would count twice, if it were given again for want of an answer."""
        if await self._store.read(lambda tx: tx.notices.is_post_due(channel)):
            raise NotAllowed(
                msg("An announcement is still on its way here. Wait a minute, and read that first.")
            )

    async def set_aside(self, view: View, error: Exception) -> None:
        """For a game that cannot be put into a message."""
        await damage.set_aside(self._store, view.place.channel, DamagedGame(view.game, error))

    async def delivered(self, view: View, message: int = 0) -> None:
        """`message` is the id of the message that was posted or found, if one was."""

        def work(tx: Transaction) -> None:
            assert view.notice
            tx.notices.remove(view.notice.id)
            if game := tx.games.get(view.game):
                # What was posted before a crash may show any earlier version.
                version = -1 if view.notice.in_doubt else view.version
                delivery = Delivery(view.notice.kind, message, version, bool(view.result))
                changed, follow_ups = game.after_delivery(delivery, now)
                _follow_up(tx, game, changed, follow_ups, now)

        if view.notice:
            now = self._clock()
            await self._store.write(view.place.channel, work)

    async def undelivered(self, view: View, problem: str = "", *, retry: bool = True) -> None:
        """Try again later. When the tries run out, a post waits for the channel's next request."""

        def work(tx: Transaction) -> None:
            failures = max(view.notice.tries, 1) if view.notice else 1
            again = notices.next_try(failures, now) if retry else None
            when = notices.due(view.place, again) if again else None
            if (game := tx.games.get(view.game)) is None:
                return
            if view.notice is None:
                tx.notices.add(view.game, view.place, NoticeKind.POST, when)
            elif when is not None or view.notice.kind in POSTS:
                tx.notices.release(view.notice.id, when)
                if when is None and not view.result:  # a board that never came cannot be found
                    tx.notices.cancel(game.id, NoticeKind.FIND)
                erase_if_settled(tx, game)
            else:
                tx.notices.remove(view.notice.id)
                changed, follow_ups = game.after_failure(view.notice.kind, problem)
                _follow_up(tx, game, changed, follow_ups, now)

        if view.notice or (view.result and not view.private):
            now = self._clock()
            await self._store.write(view.place.channel, work)


async def each_alone(works: Iterable[Awaitable[T]]) -> list[T]:
    """The results of those that succeed. It raises only if all fail, as in an outage."""
    results = await asyncio.gather(*works, return_exceptions=True)
    errors = [result for result in results if isinstance(result, BaseException)]
    if errors and len(errors) == len(results):
        raise errors[0]
    if errors:
        log.warning("%d deadlines or notices are waiting: %r", len(errors), errors[0])
    return [result for result in results if not isinstance(result, BaseException)]


def _follow_up(
    tx: Transaction, old: Game, game: Game, follow_ups: Sequence[FollowUp], now: float
) -> None:
    if game is not old:
        tx.games.save(game)
    notices.plan(tx, game, follow_ups, now)
    erase_if_settled(tx, game)
