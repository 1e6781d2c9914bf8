"""Whether a role is safe to give as a prize."""

import discord

from chat.requests import permission_name

MODERATION = discord.Permissions.elevated() | discord.Permissions(
    manage_nicknames=True,
    manage_events=True,
    mention_everyone=True,
    view_audit_log=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
    pin_messages=True,
)


def unchecked_channels(guild: discord.Guild) -> int:
    """How many channels the bot cannot view. Discord hides from it what a role may do there."""
    return sum(not channel.permissions_for(guild.me).view_channel for channel in guild.channels)


def role_problem(role: discord.Role, host: discord.Member) -> str | None:
    """Why this host cannot have the bot give this role, or None if they can."""
    guild = role.guild
    # Server-wide: a channel's Manage Permissions sets the same bit, but assigns no role.
    if not host.guild_permissions.manage_roles:
        return "the host needs the Manage Roles permission"
    if role.is_default() or role.managed:
        return "Discord lets nobody assign it"
    if host.id != guild.owner_id and role >= host.top_role:
        return "it is not below the host's highest role"
    granted = role.permissions
    for channel in guild.channels:
        granted |= channel.overwrites_for(role).pair()[0]
    if powers := [flag for flag, held in granted & MODERATION if held]:
        return f"it has a moderation permission, {permission_name(powers[0])}"
    if not guild.me.guild_permissions.manage_roles:
        return "Hunch needs the Manage Roles permission"
    if role >= guild.me.top_role:
        return "it is not below Hunch's highest role"
    return None
