"""Typed guesses: a message that is only a number, or where the server allows it, a word.

Their answers are ordinary messages, which Discord limits for each channel, so they are merged.
"""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby

import discord
from discord.ext import commands

from chat.client import Hunch
from chat.cog import HunchCog
from chat.requests import player_of, roles_of
from chat.sender import SEND_ERRORS
from game import Place, Request, StorageError, Venue, View
from game.model.errors import NextStep
from game.text.numbers import read_number
from game.text.typed import tidy, unaccented

log = logging.getLogger("hunch.typed")

PAUSE = 1.5
PAUSE_AFTER_REFUSAL = 600
NOT_COUNTED = "🚫"


@dataclass
class _Backlog:
    views: list[View] = field(default_factory=list)
    refused: discord.Message | None = None  # only the latest gets its reaction


class Typed(HunchCog):
    def __init__(self, bot: Hunch) -> None:
        super().__init__(bot)
        self._backlogs: dict[int, _Backlog] = {}
        self._muted: set[int] = set()

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        author, channel = message.author, message.channel.id
        if author.bot or message.is_system() or not message.guild:
            return
        if read_number(message.content) is None and not _is_one_word(message.content):
            return
        request = Request(
            Place(channel, message.guild.id, Venue.SERVER),
            player_of(author),
            id=message.id,
            roles=roles_of(author),
            typed=True,
        )
        try:
            outcome = await self.registry.guess(request, message.content)
        except StorageError as error:  # no reaction: this may not even be a channel for games
            log.error("The database failed: %s", error)
            return
        views = [view for view in outcome.views if not view.private]
        await self.bot.seals.wait_for(views)
        # With no game open, it was chat.
        refused = outcome.refusal is not None and outcome.refusal.next_step is not NextStep.START
        if not (views or refused):
            return
        is_first = channel not in self._backlogs
        backlog = self._backlogs.setdefault(channel, _Backlog())
        backlog.views += views
        if refused:
            backlog.refused = message
        if is_first:
            try:
                await self._answer(channel, backlog)
            finally:
                del self._backlogs[channel]

    async def _answer(self, channel: int, backlog: _Backlog) -> None:
        while backlog.views or backlog.refused:
            views, backlog.views = backlog.views, []
            refused, backlog.refused = backlog.refused, None
            async with self.bot.courier.leasing(views):
                # The latest board lists the earlier guesses. A seal's board is never left out.
                for _, merged in groupby(views, lambda v: (v.game, v.move is None and v.notice)):
                    await self._post(channel, list(merged)[-1])
            if refused:
                await self._react(refused)
            await asyncio.sleep(PAUSE)

    async def _post(self, channel: int, latest: View) -> None:
        if channel in self._muted:
            self.bot.seals.settle(latest)
            with suppress(StorageError):
                await self.bot.outbox.undelivered(latest)
        elif not await self.bot.courier.send(latest):
            self._muted.add(channel)
            asyncio.get_running_loop().call_later(PAUSE_AFTER_REFUSAL, self._muted.discard, channel)

    async def _react(self, message: discord.Message) -> None:
        assert message.guild
        allowed = message.channel.permissions_for(message.guild.me)
        if allowed.add_reactions and allowed.read_message_history:
            await self.bot.pacer.wait()
            with suppress(*SEND_ERRORS):
                await message.add_reaction(NOT_COUNTED)


def _is_one_word(text: str) -> bool:
    return unaccented(tidy(text)).isalpha()  # some keyboards send an accent apart from its letter
