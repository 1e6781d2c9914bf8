"""Fetching a file that a member has attached."""

import asyncio

import discord

from chat.sender import SEND_ERRORS
from game import Reason, Refusal
from game.text.messages import msg
from game.text.tables import MOST_BYTES, too_large

SECONDS = 20


async def download(file: discord.Attachment) -> bytes:
    """Its size is as Discord has measured it, so a large file is never fetched."""
    if file.size > MOST_BYTES:
        raise Refusal(Reason.BAD_FILE, too_large(file.filename))
    try:
        async with asyncio.timeout(SECONDS):
            return await file.read()
    except SEND_ERRORS:
        problem = msg("The file {file} could not be fetched from Discord. Attach it again.")
        raise Refusal(Reason.BAD_FILE, problem(file=file.filename)) from None
