"""The baseline: stock discord.py that answers with fixed text, and deletes its previous answer."""

import os

import discord
from discord import app_commands

client = discord.Client(intents=discord.Intents(guilds=True))
tree = app_commands.CommandTree(client)
previous: dict[int | None, discord.Interaction] = {}


@tree.command(description="Baseline")
async def number(interaction: discord.Interaction) -> None:
    await interaction.response.send_message("Guess a Number Between 1 and 100")
    previous[interaction.channel_id] = interaction


@tree.command(description="Baseline")
async def guess(interaction: discord.Interaction, value: str) -> None:
    await interaction.response.send_message("HINT: Guess HIGHER!")
    earlier, previous[interaction.channel_id] = previous[interaction.channel_id], interaction
    await earlier.delete_original_response()


async def setup_hook() -> None:
    await tree.sync()


client.setup_hook = setup_hook  # type: ignore[method-assign]
client.run(os.environ["DISCORD_TOKEN"])
