"""Who is asking, and where, in the core's terms."""

import discord

from game import Place, Player, Reason, Refusal, Request, Venue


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
        player_of(interaction.user),
        id=interaction.id,
        game=None if game is None else int(game),
        round=None if round is None else int(round),
        moderator=interaction.permissions.manage_messages,
        roles=roles_of(interaction.user),
    )


def player_of(user: discord.User | discord.Member) -> Player:
    return Player(user.id, user.display_name)


def roles_of(user: discord.User | discord.Member) -> frozenset[int]:
    return frozenset(role.id for role in getattr(user, "roles", ()))


def server_of(interaction: discord.Interaction, permission: str | None = None) -> int:
    """The server, for a command that needs one. A command's default permissions can be overridden,
    so `permission` is checked here as well."""
    place = place_of(interaction)
    if place.venue is not Venue.SERVER:
        raise Refusal(
            Reason.NOT_ALLOWED, "That works only in a server that Hunch has been added to."
        )
    if permission and not getattr(interaction.permissions, permission):
        raise Refusal(
            Reason.NOT_ALLOWED, f"That needs the {permission_name(permission)} permission."
        )
    return place.server


def permission_name(flag: str) -> str:
    return flag.replace("guild", "server").replace("_", " ").title()
