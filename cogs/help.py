import discord
from discord import app_commands

from chat.cards.help import help_card
from chat.cog import HunchCog
from game.text.messages import N_


class Help(HunchCog):
    @app_commands.command(description=N_("How to play"))
    async def help(self, interaction: discord.Interaction) -> None:
        await self.bot.responder.show(interaction, help_card())
