"""A full race ends, and 100 of its players use /status, beside a game in another server."""

import asyncio
import json
import statistics
import time
from functools import partial

from benchmarks.load import databases, play_beside, request, running, side_by_side, verdict
from game import Registry, make_rules
from game.modes import space_of
from storage import open_store
from storage.urls import open_link

RACERS, MISSES, ASKING = 500, 19, 100


async def fill(url):
    """A ranked /word race in which everyone has made 20 guesses."""
    store, rules, now = open_store(url), make_rules("word", format="race"), time.time()
    registry = Registry(store, clock=lambda: now, draw=lambda size: size - 1)
    await registry.start(request(0, 1), rules)
    space = space_of(rules)
    for index in (*range(MISSES), space.size - 1):
        guesses = (registry.guess(request(n, 1), space.at(index)) for n in range(RACERS))
        assert not any(outcome.refusal for outcome in await asyncio.gather(*guesses))
    await store.close()


def make_due(url):
    with open_link(url, writing=True) as link:
        (state,) = link.execute("SELECT state FROM games WHERE id = 1").fetchone()
        due = json.dumps(json.loads(state) | {"deadline": 0})
        link.execute("UPDATE games SET deadline = 0, state = ? WHERE id = 1", (due,))


async def race_ends(new_url):
    await fill(url := new_url())
    async with running(DATABASE_URL=url) as bot:
        discord, beside = bot.discord, []
        elsewhere = asyncio.create_task(play_beside(discord, beside, guild=2, attempts=5))
        await asyncio.sleep(0.5)
        beside.clear()
        await asyncio.to_thread(make_due, url)
        await asyncio.gather(*(bot.slash("status", user=n) for n in range(ASKING)))
        await asyncio.sleep(1.5)
        assert not elsewhere.done(), "a guess in the other server was refused"
        elsewhere.cancel()
        assert "490 more" in (await bot.slash("status")).text
        return {
            "status: most": max(bot.waits),
            "guess: med.": statistics.median(beside),
            "guess: most": max(beside),
            "resident MB": bot.resident_mb(),
        }


async def full_race():
    with databases() as urls:
        contenders = {name: partial(race_ends, new_url) for name, new_url in urls.items()}
        runs = await side_by_side("A full race ends, ms", contenders)
    verdict("the slowest guess in another server", max(run["guess: most"] for run in runs), 250)
