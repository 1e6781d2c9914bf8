import discord
from discord import app_commands

from cogs.hosting import FormatName, ModeCog, describe_shared


class Word(ModeCog):
    @app_commands.command(description="Start a game: find a word, by its place in the alphabet")
    @describe_shared
    async def word(
        self, interaction: discord.Interaction, format: FormatName = "together", host: bool = False
    ) -> None:
        await self.start(interaction, "word", format, host)
