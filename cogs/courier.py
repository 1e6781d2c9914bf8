"""All that the bot sends of its own accord. Unlike answers, these count against its rate limit."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress

import discord

from cogs import wire
from cogs.roles import role_problem
from cogs.ui.board import view_card
from cogs.ui.card import Card
from cogs.wire import SEND_ERRORS
from game import StorageError, View
from game.outbox import Outbox
from game.store import Errand, Share
from game.visit import HOLD_SECONDS

log = logging.getLogger("hunch.courier")

REQUESTS_PER_SECOND = 40  # of the 50 that Discord allows a bot, in all its processes
PATIENCE = HOLD_SECONDS * 0.75


class CannotGive(Exception):
    """A winner role that is no longer safe, or no longer there."""


def is_refusal(error: Exception) -> bool:
    """Whether Discord would say the same again. Many such calls get a bot's address blocked."""
    return isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429


class Courier:
    def __init__(self, client: discord.Client, outbox: Outbox, share: Share) -> None:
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
        """Run one channel's errands, in order, before their hold runs out."""
        deadline = asyncio.get_running_loop().time() + PATIENCE
        for view in views:
            await self.send(view_card(view), deadline)

    async def send(self, card: Card, deadline: float | None = None) -> bool:
        """Run a card's errand, and report to the outbox. False if Discord refuses it."""
        view = card.view
        assert view
        refused = False
        with suppress(StorageError):  # the hold runs out, and the nonce stops a second post
            try:
                async with asyncio.timeout_at(
                    deadline or asyncio.get_running_loop().time() + PATIENCE
                ):
                    message = await self._run(card, view)
            except CannotGive as problem:
                await self._outbox.undelivered(view, str(problem), retry=False)
            except SEND_ERRORS as error:
                log.warning("Could not deliver in channel %d: %r", view.place.channel, error)
                refused = is_refusal(error)
                reason = "Discord refused it" if refused else "Discord could not be reached"
                await self._outbox.undelivered(view, reason, retry=not refused)
            else:
                await self._outbox.delivered(view, message)
        return not refused

    async def _run(self, card: Card, view: View) -> int:
        errand = view.notice.errand if view.notice else Errand.NEWS
        if errand is Errand.ROLE:
            await self._give_role(view)
        elif errand is not Errand.BOARD:
            await self.take_turn()
            nonce = f"hunch-{view.notice.id}" if view.notice else None
            return await wire.post(self._client, view.place.channel, card, nonce)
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
