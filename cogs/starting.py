"""What the start commands share."""

import asyncio
from typing import Any

import discord

from cogs.client import HunchCog
from cogs.requests import request_of
from game import Outcome, Source, make_rules
from game.letters_file import read_letters


class ModeCog(HunchCog):
    async def start(self, interaction: discord.Interaction, mode: str, **options: Any) -> None:
        """Start a game. The options are those of `make_rules`."""

        async def work() -> Outcome:
            rules, secrets = make_rules(mode, **options), []
            if rules.source is Source.FILE:
                secrets = await asyncio.to_thread(read_letters, self.bot.letters_file, rules.rounds)
            return await self.registry.start(request_of(interaction), rules, secrets)

        await self.answer(interaction, work)
