"""Telling Discord about the commands, and the operator about the invite link."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

import discord
from discord.ext import commands

log = logging.getLogger("hunch")

# Discord adds ids and defaults to what it is sent, so only these are compared.
_DEFINING = (
    *("name", "description", "type", "required", "value", "autocomplete"),
    *("min_value", "max_value", "min_length", "max_length", "default_member_permissions"),
    *("contexts", "integration_types"),
)


async def register_commands(bot: commands.AutoShardedBot) -> None:
    """Register the commands if Discord's copy differs."""
    ours = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    # Not `tree.fetch_commands`, which misreads where a command can be used.
    assert bot.application_id
    theirs = await bot.http.get_global_commands(bot.application_id)
    if _by_name(ours) != _by_name(theirs):
        await bot.tree.sync()
        log.info("Registered %d commands", len(ours))


def _by_name(definitions: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    return {definition["name"]: _essence(definition) for definition in definitions}


def _essence(node: Mapping[str, Any]) -> dict[str, Any]:
    essence: dict[str, Any] = {
        key: sorted(value) if isinstance(value, list) else str(value)
        for key in _DEFINING
        if (value := node.get(key)) is not None and value is not False
    }
    for key in ("options", "choices"):
        essence[key] = [_essence(child) for child in node.get(key) or ()]
    return essence


def invite_link(bot: discord.Client) -> str:
    assert bot.application_id
    permissions = needed_permissions(bot.intents.message_content)
    return discord.utils.oauth_url(bot.application_id, permissions=permissions)


def needed_permissions(typed_guesses: bool) -> discord.Permissions:
    """Answers need no permission; these are for announcing a deadline."""
    permissions = discord.Permissions(
        view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True
    )
    permissions.update(attach_files=True)  # for the picture in a party's reveal
    if typed_guesses:  # a refused typed guess gets a reaction
        permissions.update(add_reactions=True, read_message_history=True)
    return permissions
