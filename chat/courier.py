"""All that the bot sends of its own accord. Unlike answers, these count against its rate limit."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress

import discord

from chat import sender as wire
from chat.cards.board import view_card
from chat.cards.card import Card
from chat.roles import role_problem
from chat.seals import Seals
from chat.sender import SEND_ERRORS
from game import StorageError, View
from game.model.errors import DATA_ERRORS
from game.services.outbox import Outbox
from game.services.store import Errand, Share
from game.services.unit_of_work import HOLD_SECONDS

log = logging.getLogger("hunch.courier")

REQUESTS_PER_SECOND = 40  # of the 50 that Discord allows a bot, in all its processes
TOO_MANY_EDITS = 30046  # of an old message; it passes


class CannotGive(Exception):
    """A winner role that is no longer safe, or no longer there."""


def is_refusal(error: Exception) -> bool:
    """Whether Discord would say the same again. Many such calls get a bot's address blocked."""
    if not isinstance(error, discord.HTTPException):
        return False
    return error.status < 500 and error.status != 429 and error.code != TOO_MANY_EDITS


def nonce_of(view: View) -> str:
    """The same for every try at one post, by whichever route."""
    if view.notice and (view.notice.errand is Errand.WARNING or not view.result):
        return f"notice-{view.notice.id}"
    return f"end-{view.game}" if view.result else f"{view.game}-{view.guesses}"


class Courier:
    def __init__(self, client: discord.Client, outbox: Outbox, seals: Seals, share: Share) -> None:
        self._seals = seals
        self._client = client
        self._outbox = outbox
        self._pause = share.count / len(share.parts) / REQUESTS_PER_SECOND
        self._next_turn = 0.0

    async def take_turn(self) -> None:
        """Wait until one more request fits the pace."""
        now = asyncio.get_running_loop().time()
        turn = max(self._next_turn, now)
        self._next_turn = turn + self._pause
        await asyncio.sleep(turn - now)

    async def deliver(self, views: Sequence[View]) -> None:
        """Run one channel's errands, in order."""
        async with self.holding(views):
            for view in views:
                await self.send(view)

    @asynccontextmanager
    async def holding(self, views: Sequence[View]) -> AsyncIterator[None]:
        """Keep hold of notices for as long as Discord makes us wait.

        There is no timeout: cancelling a request in a global 429 blocks all later ones, for good.
        """

        async def renew() -> None:
            while True:
                await asyncio.sleep(HOLD_SECONDS / 3)
                with suppress(StorageError):
                    await self._outbox.keep_holding(views)

        renewing = asyncio.create_task(renew())
        try:
            yield
        finally:
            renewing.cancel()

    async def send(self, view: View, earlier: Sequence[View] = ()) -> bool:
        """Run a view's errand, and report to the outbox. False if Discord refuses it."""
        refused = False
        with suppress(StorageError):  # the hold runs out, and the nonce stops a second post
            try:
                card = view_card(view, earlier)
                message = await wire.again_if_reset(lambda: self._run(card, view))
            except CannotGive as problem:
                await self._outbox.undelivered(view, str(problem), retry=False)
            except SEND_ERRORS as error:
                log.warning("Could not deliver in channel %d: %r", view.place.channel, error)
                refused = is_refusal(error)
                reason = "Discord refused it" if refused else "Discord could not be reached"
                await self._outbox.undelivered(view, reason, retry=not refused)
            except DATA_ERRORS as error:
                await self._outbox.set_aside(view, error)
            else:
                await self._outbox.delivered(view, message)
        self._seals.settle(view)
        return not refused

    async def _run(self, card: Card, view: View) -> int:
        errand = view.notice.errand if view.notice else Errand.NEWS
        if errand is Errand.ROLE:
            await self._give_role(view)
        elif errand is not Errand.BOARD:
            await self.take_turn()
            return await wire.post(self._client, view.place.channel, card, nonce_of(view))
        elif view.board:
            await self.take_turn()
            await wire.edit(self._client, view.place.channel, view.board, card)
        return 0

    async def _give_role(self, view: View) -> None:
        assert view.rules.event and view.result and view.result.winner
        guild = self._client.get_guild(view.place.server)
        if guild is None or guild.unavailable:
            raise ConnectionError("the server is not available")
        if (role := guild.get_role(view.rules.event.winner_role)) is None:
            raise CannotGive("it has been deleted")
        # Checked again, since the role or the host's rank may have changed in up to 14 days.
        await self.take_turn()
        try:
            host = await guild.fetch_member(view.starter.id)
        except discord.NotFound:
            raise CannotGive("the host has left the server") from None
        if problem := role_problem(role, host):
            raise CannotGive(problem)
        await self.take_turn()
        winner = view.result.winner.id
        await self._client.http.add_role(guild.id, winner, role.id, reason="Won a Hunch event")
