"""Who is asking, and where, in the core's terms."""

import discord

from game import Place, Player, Request, Venue


def place_of(interaction: discord.Interaction) -> Place:
    channel = interaction.channel_id or 0
    # In a user install discord.py makes up a guild, so having one proves nothing.
    guest = interaction.is_user_integration() and not interaction.is_guild_integration()
    if interaction.guild_id and not guest:
        return Place(channel, interaction.guild_id, Venue.SERVER)
    return Place(channel, 0, Venue.DIRECT if interaction.context.dm_channel else Venue.GUEST)


def request_of(
    interaction: discord.Interaction, game: str | None = None, round: str | None = None
) -> Request:
    """`game` and `round` are those in the id of a button or form."""
    return Request(
        place_of(interaction),
        Player(interaction.user.id, interaction.user.display_name),
        id=interaction.id,
        game=None if game is None else int(game),
        round=None if round is None else int(round),
        moderator=interaction.permissions.manage_messages,
    )
