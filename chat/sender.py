"""Sending a card, as the JSON that it already is.

discord.py's usual methods build objects for a message's every part, and again from Discord's echo
of it, which nearly doubles what a reply costs. These use its request layer, which still does the
retries and rate limits. That layer is not documented, so requirements.txt names one minor release.
"""

import io
import json
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import aiohttp
import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from chat.cards.card import Card

T = TypeVar("T")

SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)

_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_NEW_MESSAGE = discord.InteractionResponseType.channel_message.value
_UPDATE = discord.InteractionResponseType.message_update.value
_EMPTY: dict[str, Any] = {"content": "", "embeds": [], "components": []}


async def again_if_reset(send: Callable[[], Awaitable[T]]) -> T:
    """discord.py retries a request after a 5xx, but on Linux not after a reset connection."""
    try:
        return await send()
    except (aiohttp.ServerDisconnectedError, aiohttp.ClientOSError, ConnectionResetError):
        return await send()


async def respond(interaction: discord.Interaction, card: Card) -> int:
    """The first response. Returns the message's id if the outbox needs it, or else 0."""
    body = {"type": _NEW_MESSAGE, "data": card.message()}
    if card.in_place and interaction.message and interaction.message.flags.ephemeral:
        body = {"type": _UPDATE, "data": _EMPTY | card.message()}
    query = {"with_response": "1"} if card.view and card.view.notice else None
    echo = await _by_token(interaction, _CALLBACK, interaction.id, body, card, query)
    return int(echo["interaction"].get("response_message_id", 0)) if query else 0


async def edit_original(interaction: discord.Interaction, card: Card) -> int:
    path = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"
    body = {key: value for key, value in card.message().items() if key != "flags"}
    echo = await _by_token(interaction, path, interaction.application_id, body, card, None, "PATCH")
    return int(echo["id"])


async def follow_up(interaction: discord.Interaction, card: Card) -> int:
    path, application = "/webhooks/{webhook_id}/{webhook_token}", interaction.application_id
    echo = await _by_token(interaction, path, application, card.message(), card, {"wait": "1"})
    return int(echo["id"])


async def post(client: discord.Client, channel: int, card: Card, nonce: str) -> int:
    """For a few minutes, Discord posts nothing new for a nonce that it has seen."""
    body = card.message() | {"nonce": nonce, "enforce_nonce": True}
    route = Route("POST", "/channels/{channel_id}/messages", channel_id=channel)
    return int((await client.http.request(route, json=body))["id"])


async def edit(client: discord.Client, channel: int, message: int, card: Card) -> None:
    path = "/channels/{channel_id}/messages/{message_id}"
    route = Route("PATCH", path, channel_id=channel, message_id=message)
    await client.http.request(route, json=_EMPTY | card.message())


async def _by_token(
    interaction: discord.Interaction,
    path: str,
    owner: int,
    body: dict[str, Any],
    card: Card,
    query: dict[str, str] | None,
    method: str = "POST",
) -> Any:
    route = Route(method, path, webhook_id=owner, webhook_token=interaction.token)
    content: dict[str, Any] = {"payload": body}
    if card.file:
        file = discord.File(io.BytesIO(card.file[1]), card.file[0])
        parts = [
            {"name": "payload_json", "value": json.dumps(body)},
            {"name": "files[0]", "value": file.fp, "filename": file.filename},
        ]
        content = {"multipart": parts, "files": [file]}
    return await async_context.get().request(route, interaction._session, params=query, **content)
