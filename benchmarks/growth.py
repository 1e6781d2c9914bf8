"""What must not grow: with the open games, with an event's guesses, and with time."""

import asyncio
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.load import request, running, side_by_side, verdict
from game import EventTerms, Registry, make_event, make_rules
from storage import open_store


async def filled(path, fill, size):
    store = open_store(f"sqlite:///{path}")
    await fill(Registry(store), size)
    await store.close()
    return path


async def in_batches(size, act):
    for start in range(0, size, 2000):
        outcomes = await asyncio.gather(*map(act, range(start, min(start + 2000, size))))
        assert not any(outcome.refusal for outcome in outcomes)


async def open_games():
    async def fill(registry, size):
        # Even channels, spread among the odd ones that are played in.
        rules, step = make_rules("number"), 200_000 // max(size, 1)
        await in_batches(size, lambda n: registry.start(request(n, n * step), rules))

    async def race(database):
        async with running(database=database) as bot:
            return await bot.race()

    with tempfile.TemporaryDirectory() as folder:
        contenders = {
            f"{size:,}": partial(race, await filled(Path(folder) / f"{size}.db", fill, size))
            for size in (0, 10_000, 100_000)
        }
        *fewer, most = await side_by_side("Open games", contenders)
    for key in ("CPU µs", "start-up s"):
        verdict(f"{key}, as a ratio", most[key] / min(other[key] for other in fewer), 1.2)
    more = most["resident MB"] - min(other["resident MB"] for other in fewer)
    verdict("more resident MB", more, 20)


async def late_in_an_event():
    def value(n):
        return str(n * 7_919_000_003 % 10**12 + 1)

    async def fill(registry, size):
        await registry.start(request(0, 1), make_event(EventTerms(cooldown=0), high=10**12))
        await in_batches(size, lambda n: registry.guess(request(1 + n // 10, 1), value(n)))

    async def guess_on(database):
        async def ten_guesses(user):
            for n in range(10):
                reply = await bot.slash("guess", user=user, value=value(user * 10 + n))
                assert "That is not it" in reply.text

        async with running(database=database) as bot:
            await asyncio.gather(*(bot.play(1001 + n, 1) for n in range(20)))
            return await bot.measure(map(ten_guesses, range(50_000, 50_100)))

    with tempfile.TemporaryDirectory() as folder:
        contenders = {
            f"{size:,}": partial(guess_on, await filled(Path(folder) / f"{size}.db", fill, size))
            for size in (100, 100_000)
        }
        early, late = await side_by_side("An event, from guess", contenders)
    verdict("CPU, as a ratio", late["CPU µs"] / early["CPU µs"], 1.2)


async def memory():
    async def play_on():
        readings, channels, done = {}, iter(range(10**9)), 0
        async with running() as bot:
            for target in (20_000, 200_000):
                while done < target:  # ever new channels and players
                    await bot.measure(bot.play(next(channels), 2) for _ in range(100))
                    done += len(bot.waits)
                    bot.tidy()
                readings[f"{target:,}"] = bot.resident_mb()
        return readings

    (readings,) = await side_by_side("Resident MB after", {"interactions": play_on}, times=1)
    verdict("more resident MB", readings["200,000"] - readings["20,000"], 10)
