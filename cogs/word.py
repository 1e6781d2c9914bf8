import discord
from discord import app_commands

from chat.mode_cog import FormatName, ModeCog, describe_shared
from game.text.messages import N_


class Word(ModeCog):
    @app_commands.command(description=N_("Start a game: find a word, by its place in the alphabet"))
    @describe_shared
    async def word(
        self, interaction: discord.Interaction, format: FormatName = "together", host: bool = False
    ) -> None:
        await self.start(interaction, "word", format, host)
