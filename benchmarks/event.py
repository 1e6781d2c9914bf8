"""2,000 players guess in one event at 500 guesses a second, beside a game in another channel."""

import asyncio
import itertools
import statistics
import tempfile
import time
from pathlib import Path

from storage import open_store
from tests.loopback import payloads
from tests.loopback.server import Discord
from tests.support import ROOT

PLAYERS, GUESSES_EACH, RATE = 2000, 5, 500
HITS = 40  # the last guesses are all right


async def timed(waits, request):
    start = time.perf_counter()
    reply = await request
    waits.append((time.perf_counter() - start) * 1000)
    return reply


async def play_elsewhere(discord, waits):
    while True:
        await discord.slash("number", channel=2, high=10**12, attempts=100)
        for value in range(1, 101):
            await timed(waits, discord.slash("guess", channel=2, value=str(value)))
            await asyncio.sleep(0.05)


def summary(waits):
    p99 = statistics.quantiles(waits, n=100)[98]
    return f"median {statistics.median(waits):.1f} ms, p99 {p99:.1f} ms, most {max(waits):.0f} ms"


async def main():
    with tempfile.TemporaryDirectory() as home:
        async with Discord(validate=False) as discord:
            await discord.run(ROOT / "bot.py", Path(home))
            await discord.slash("event start", user=0, admin=True, high=10**12, cooldown=1)
            store = open_store(f"sqlite:///{home}/hunch.db")
            game = await store.read(lambda tx: tx.games.open_in(int(payloads.channel_id(1))))
            await store.close()
            waits, other_waits, guesses, total = [], [], [], PLAYERS * GUESSES_EACH
            elsewhere = asyncio.create_task(play_elsewhere(discord, other_waits))
            start = time.perf_counter()
            for n in range(total):
                await asyncio.sleep(start + n / RATE - time.perf_counter())
                value = game.secrets[0] if n >= total - HITS else str(n + 1)
                request = discord.slash("guess", user=1 + n % PLAYERS, value=value)
                guesses.append(asyncio.create_task(timed(waits, request)))
            replies = await asyncio.gather(*guesses)
            seconds = time.perf_counter() - start
            elsewhere.cancel()
            await discord.until(lambda: "This round is over" in str(discord.posts))
            edits = [post["at"] for post in discord.posts if post["route"].startswith("PATCH")]
    misses = sum("That is not it" in reply.text for reply in replies)
    print(f"{len(replies):,} answered at {total / seconds:.0f} a second; {misses:,} misses")
    print(f"winners: {sum(not reply.private for reply in replies)}")
    print(f"event: {summary(waits)}\nother channel: {summary(other_waits)}")
    closest = min(later - earlier for earlier, later in itertools.pairwise(edits))
    print(f"{len(edits)} board edits, {closest:.1f} s or more apart")


if __name__ == "__main__":
    asyncio.run(main())
