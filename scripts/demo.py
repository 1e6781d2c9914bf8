"""The real bot in a browser, with no token or account: `make demo`.

simcord stands in for Discord, and serves its preview on this machine alone.
"""

import asyncio
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import discord
import simcord

from bot import create_bot
from cli.settings import Settings
from scripts.pauses import remove_pauses
from storage import open_store

STAFF = discord.Permissions(manage_guild=True, manage_events=True, manage_messages=True)


async def keep_time(env: simcord.Env, preview: simcord.Preview) -> None:
    """Simulated time stands still unless it is moved. Move it, and show what the deadlines post."""
    moved_at, unseen = time.monotonic(), False
    while True:
        await asyncio.sleep(1)
        with suppress(simcord.SetupError):  # the browser is in the middle of something
            requests, now = len(env.http_requests), time.monotonic()
            await env.advance_time(min(now - moved_at, 60))
            moved_at, unseen = now, unseen or len(env.http_requests) > requests
            if unseen:
                await preview.refresh()
                unseen = False


async def main(folder: Path) -> None:
    def clock() -> float:
        return discord.utils.utcnow().timestamp()  # which simcord moves

    store = open_store(f"sqlite:///{folder / 'hunch.db'}")
    bot = create_bot(Settings(typed_guesses=True), store, clock)
    async with simcord.run(bot, shard_count=1) as env:
        env.backend.bot_user.name = "Hunch"
        guild = env.create_guild("Hunch demo")
        channel = guild.create_text_channel("games")
        staff = guild.create_role("Staff", permissions=STAFF)
        members = [
            guild.add_member(env.create_user(name.lower(), global_name=name), roles=roles)
            for name, roles in (("Ann", []), ("Bob", []), ("Staff", [staff]))
        ]
        await members[0].slash(channel, "help")
        async with env.preview(channel, viewers=members, layout="channel") as preview:
            print(f"Play as Ann, Bob or Staff at {preview.url}\nCtrl-C ends the demo.", flush=True)
            ticking = asyncio.create_task(keep_time(env, preview))
            await preview.wait_closed()
            ticking.cancel()
    await store.close()


if __name__ == "__main__":
    remove_pauses()
    with tempfile.TemporaryDirectory() as folder, suppress(KeyboardInterrupt):
        asyncio.run(main(Path(folder)))
