"""/privacy: a player's copy of their data, and its erasure."""

import asyncio
import gzip
import json

import discord
from discord import app_commands

from cogs.client import HunchCog
from cogs.ui.card import Card, note, question
from game import Reason, Refusal, privacy

ASK = (
    "Erase your stats, streaks and ranks in **every** server and DM, and take your name off your "
    "games? This cannot be undone."
)
ERASED = (
    "Your data has been erased. In a game that is still open, your attempts stay spent, and are "
    "erased when it closes."
)


class Privacy(HunchCog):
    group = app_commands.Group(name="privacy", description="Your data")

    async def cog_load(self) -> None:
        self.bot.controls["erase"] = self.erase

    @group.command(description="Get all that Hunch has stored about you, as a JSON file")
    async def export(self, interaction: discord.Interaction) -> None:
        async def work() -> Card:
            data = await privacy.export(self.bot.store, interaction.user.id)
            file = await asyncio.to_thread(_as_file, data, interaction.filesize_limit)
            return Card(text="This is all that Hunch has about you.", file=file, private=True)

        await self.answer(interaction, work)

    @group.command(description="Erase all that Hunch has stored about you. Asks first")
    async def delete(self, interaction: discord.Interaction) -> None:
        await self.bot.responder.show(interaction, question(ASK, "Erase my data", "erase"))

    async def erase(self, interaction: discord.Interaction) -> None:
        async def work() -> Card:
            await privacy.erase(self.bot.store, interaction.user.id)
            return note(ERASED, in_place=True)

        await self.answer(interaction, work)


def _as_file(data: privacy.Json, limit: int) -> tuple[str, bytes]:
    text = json.dumps(data, indent=1, ensure_ascii=False).encode()
    if len(text) <= limit:
        return "hunch.json", text
    if len(packed := gzip.compress(text)) <= limit:
        return "hunch.json.gz", packed
    raise Refusal(Reason.BAD_FILE, "Your data is too large for Discord. Ask whoever runs this bot.")
