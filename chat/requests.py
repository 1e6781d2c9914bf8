"""Who is asking, and where, in the core's terms."""

import discord

from game import Place, Player, Reason, Refusal, Request, Venue
from game.model.errors import NeedsBot


def place_of(interaction: discord.Interaction) -> Place:
    channel = interaction.channel_id or 0
    if server := interaction.guild_id:
        # Not `interaction.guild`, which discord.py makes up where the bot is not a member.
        if interaction.client.get_guild(server) and (
            interaction.is_guild_integration() or not interaction.is_user_integration()
        ):
            return Place(channel, server, Venue.SERVER)
        if interaction.is_guild_integration():  # it has the commands, but no bot user
            return Place(channel, server, Venue.GUEST)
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
    if not place.server:
        raise NeedsBot(
            Reason.NOT_ALLOWED, "That works only in a server that Hunch has been added to."
        )
    if permission and not getattr(interaction.permissions, permission):
        raise Refusal(
            Reason.NOT_ALLOWED, f"That needs the {permission_name(permission)} permission."
        )
    return place.server


def check_may_speak(interaction: discord.Interaction) -> None:
    """Anyone who can read a channel can press its buttons, even if they may not post there."""
    if interaction.guild_id:
        for flag in (_send_permission(interaction), "use_application_commands"):
            if not getattr(interaction.permissions, flag):
                raise Refusal(
                    Reason.NOT_ALLOWED, f"That needs the {permission_name(flag)} permission here."
                )


def posting_problem(interaction: discord.Interaction) -> str | None:
    """Why the bot could not announce a result in this channel of its server, with the cure."""
    channel, granted = interaction.channel, interaction.app_permissions
    for flag in ("view_channel", _send_permission(interaction), "embed_links"):
        if not getattr(granted, flag):
            return (
                f"Hunch needs the {permission_name(flag)} permission here, to announce the winner."
            )
    # Discord tells a bot only of the private threads that it is in.
    private = isinstance(channel, discord.Thread) and channel.is_private()
    known = interaction.client.get_channel(interaction.channel_id or 0)
    if private and not (known or granted.manage_threads):
        return (
            "Hunch is not in this private thread, so it cannot announce the winner. "
            "Mention it here to add it, or give it Manage Threads."
        )
    return None


def _send_permission(interaction: discord.Interaction) -> str:
    in_thread = isinstance(interaction.channel, discord.Thread)
    return "send_messages_in_threads" if in_thread else "send_messages"


def permission_name(flag: str) -> str:
    return flag.replace("guild", "server").replace("_", " ").title()
