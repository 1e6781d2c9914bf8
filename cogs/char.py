import discord
from discord import app_commands

from cogs.hosting import Attempts, FormatName, ModeCog, describe_shared


class Char(ModeCog):
    @app_commands.command(description="Start a game: find a hidden letter from a to z")
    @app_commands.describe(attempts="How many guesses (default 5)")
    @describe_shared
    async def char(
        self,
        interaction: discord.Interaction,
        attempts: Attempts | None = None,
        format: FormatName = "together",
        host: bool = False,
    ) -> None:
        await self.start(interaction, "char", format, host, attempts=attempts)
