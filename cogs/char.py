import discord
from discord import app_commands
from discord.app_commands import Range

from cogs.starting import ModeCog


class Char(ModeCog):
    @app_commands.command(description="Start a game: find a hidden letter from a to z")
    @app_commands.describe(attempts="How many guesses (default 5)")
    async def char(
        self, interaction: discord.Interaction, attempts: Range[int, 1, 100] | None = None
    ) -> None:
        await self.start(interaction, "char", attempts=attempts)
