"""The one path by which a card is sent, edited or deleted. It uses only documented methods."""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, TypeVar

import aiohttp
import discord

from chat.cards.card import Card
from chat.cards.controls import Form
from chat.cards.render import render, render_files, render_form
from game.text.messages import ENGLISH, Language

T = TypeVar("T")

SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
TOO_MANY_EDITS = 30046  # of an old message; it passes


def is_refusal(error: Exception) -> bool:
    """Whether Discord would say the same again. Many such calls get a bot's address blocked."""
    if not isinstance(error, discord.HTTPException):
        return False
    return error.status < 500 and error.status != 429 and error.code != TOO_MANY_EDITS


class Sent(NamedTuple):
    """A message of the bot's, and the interaction whose token can change it, if there is one."""

    id: int
    channel: int
    interaction: discord.Interaction | None = None
    is_follow_up: bool = False


class Sender:
    """Each method that sends a card returns the id of its message."""

    def __init__(self, client: discord.Client, language: Language = ENGLISH) -> None:
        self._client = client
        self.language = language

    async def respond(self, interaction: discord.Interaction, card: Card) -> int:
        """The first response to an interaction, as a new message."""
        response = interaction.response
        sent = await _again_if_reset(
            lambda: response.send_message(**self._message(card), ephemeral=card.private)
        )
        return sent.message_id or 0

    async def update(self, interaction: discord.Interaction, card: Card) -> int:
        """The first response, in the place of the message whose control was used."""
        assert interaction.message
        await _again_if_reset(lambda: interaction.response.edit_message(**self._changes(card)))
        return interaction.message.id

    async def acknowledge(self, interaction: discord.Interaction) -> None:
        """The first response to a control, which changes nothing."""
        await _again_if_reset(interaction.response.defer)

    async def defer(self, interaction: discord.Interaction) -> None:
        """Privately, since a deferral fixes who sees the answer."""
        await _again_if_reset(lambda: interaction.response.defer(ephemeral=True, thinking=True))

    async def complete(self, interaction: discord.Interaction, card: Card) -> int:
        """Put a card in the place of the first response."""
        edit = interaction.edit_original_response
        return (await _again_if_reset(lambda: edit(**self._changes(card)))).id

    async def follow_up(self, interaction: discord.Interaction, card: Card) -> int:
        webhook = interaction.followup
        sent: discord.WebhookMessage = await _again_if_reset(
            lambda: webhook.send(**self._message(card), ephemeral=card.private, wait=True)
        )
        return sent.id

    async def show_form(self, interaction: discord.Interaction, form: Form) -> None:
        modal = render_form(form, self.language)
        await _again_if_reset(lambda: interaction.response.send_modal(modal))

    async def post(self, channel: int, card: Card, nonce: str) -> int:
        """For a few minutes, Discord posts nothing new for a nonce that it has seen."""
        to = self._client.get_partial_messageable(channel)
        try:
            return (await _again_if_reset(lambda: to.send(**self._message(card), nonce=nonce))).id
        except discord.Forbidden:
            if not any(file.is_picture for file in card.files):
                raise
        # The bot may lack Attach Files. A card is complete without its picture and the caption.
        return await self.post(channel, card._replace(lines=card.lines[:-1], files=()), nonce)

    async def edit(self, channel: int, message: int, card: Card) -> int:
        posted = self._client.get_partial_messageable(channel).get_partial_message(message)
        return (await _again_if_reset(lambda: posted.edit(**self._changes(card)))).id

    async def withdraw(self, sent: Sent, remnant: Card | None) -> None:
        """Delete a message, or put a `remnant` in its place. It is tried only once."""
        changes = self._changes(remnant) if remnant else None
        if sent.interaction is None:
            channel = self._client.get_partial_messageable(sent.channel)
            posted = channel.get_partial_message(sent.id)
            await (posted.edit(**changes) if changes else posted.delete())
        elif sent.is_follow_up:
            hook = sent.interaction.followup
            await (
                hook.edit_message(sent.id, **changes) if changes else hook.delete_message(sent.id)
            )
        elif changes:
            await sent.interaction.edit_original_response(**changes)
        else:
            await sent.interaction.delete_original_response()

    def _message(self, card: Card) -> dict[str, Any]:
        files = {"files": render_files(card, self.language)} if card.files else {}
        return render(card, self.language) | files

    def _changes(self, card: Card) -> dict[str, Any]:
        # A message of an earlier release has text or an embed, which must go for the edit to pass.
        cleared = {"content": None, "embeds": [], "attachments": render_files(card, self.language)}
        return render(card, self.language) | cleared


async def _again_if_reset(send: Callable[[], Awaitable[T]]) -> T:
    """discord.py retries a request after a 5xx, but on Linux not after a reset connection."""
    try:
        return await send()
    except (aiohttp.ServerDisconnectedError, aiohttp.ClientOSError, ConnectionResetError):
        return await send()
