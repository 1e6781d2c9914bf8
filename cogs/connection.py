"""Keeping the client connected until it is told to stop, and naming what went wrong."""

import asyncio
import logging
import signal
from contextlib import suppress

import aiohttp
import discord

from cogs.client import Hunch

log = logging.getLogger("hunch")

REJECTED_TOKEN = (
    "Discord rejected DISCORD_TOKEN. On the Bot page of the Developer Portal press Reset Token, "
    "and use the new one; it is not the application id, public key or client secret."
)
INTENT_IS_OFF = (
    "TYPED_GUESSES is on, but Discord does not let this bot read messages. On the Bot page of the "
    "Developer Portal, turn on Message Content Intent; or set TYPED_GUESSES=false."
)
_FINAL_CLOSE_CODES = {
    4004: REJECTED_TOKEN,
    4010: "Discord rejected the shards. Check SHARD_COUNT and SHARD_IDS.",
    4011: "Discord wants more shards. Raise SHARD_COUNT, or leave it empty.",
    4012: "Discord no longer speaks this version of its API. Upgrade Hunch and discord.py.",
    4013: "Discord rejected the intents. Upgrade Hunch and discord.py.",
}


class Rejected(Exception):
    """The answer will stay no until the operator changes something."""


class Unreachable(Exception):
    """Discord did not answer, which may pass."""


async def stay_connected(bot: Hunch, token: str) -> None:
    """Run until SIGTERM or Ctrl-C, then finish the moves in hand."""
    stop = _stop_on_signals()
    async with bot:
        running = asyncio.create_task(bot.start(token))
        stopping = asyncio.create_task(stop.wait())
        await asyncio.wait((running, stopping), return_when=asyncio.FIRST_COMPLETED)
        stopping.cancel()
        if stop.is_set():
            log.info("Stopping")
            await bot.close()
            running.cancel()
            await asyncio.gather(running, return_exceptions=True)
        elif error := running.exception():
            raise explain(error) from None


async def identify_token(token: str) -> tuple[str, bool]:
    """The bot's name, and whether it may read messages. Uses none of the day's logins."""
    async with discord.Client(intents=discord.Intents.none()) as client:
        try:
            await client.login(token)
        except Exception as error:
            raise explain(error) from None
        flags = client.application_flags
        may_read = flags.gateway_message_content or flags.gateway_message_content_limited
        return str(client.user), may_read


def explain(error: BaseException) -> BaseException:
    """The error in the operator's terms, if it is one that they can meet."""
    if isinstance(error, discord.LoginFailure):
        return Rejected(REJECTED_TOKEN)
    if isinstance(error, discord.PrivilegedIntentsRequired):
        return Rejected(INTENT_IS_OFF)
    if isinstance(error, discord.ConnectionClosed) and error.code in _FINAL_CLOSE_CODES:
        return Rejected(_FINAL_CLOSE_CODES[error.code])
    if isinstance(error, discord.DiscordException | aiohttp.ClientError | OSError):
        return Unreachable(f"Cannot reach Discord: {str(error) or type(error).__name__}")
    return error


def _stop_on_signals() -> asyncio.Event:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        with suppress(NotImplementedError):  # Windows has only the line above
            loop.add_signal_handler(number, stop.set)
    return stop
