"""The form in which a host types the secret."""

import discord

from chat.cards.controls import submitted_text
from chat.cog import HunchCog
from chat.requests import request_of
from game import Format, Outcome, Source, make_rules
from game.play.options import split_secrets


class Hosting(HunchCog):
    async def cog_load(self) -> None:
        self.bot.controls["host"] = self.submit_secret

    async def submit_secret(
        self, interaction: discord.Interaction, mode: str, format: str, *numbers: str
    ) -> None:
        async def work() -> Outcome:
            attempts, low, high, rounds = map(int, numbers)
            rules = make_rules(
                mode,
                attempts=attempts,
                low=low,
                high=high,
                rounds=rounds,
                source=Source.HOST,
                format=Format(format),
            )
            secrets = split_secrets(rules, submitted_text(interaction))
            return await self.registry.start(request_of(interaction), rules, secrets)

        await self.answer(interaction, work)
