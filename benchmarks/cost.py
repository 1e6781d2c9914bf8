"""What a reply costs, against stock discord.py that answers and deletes its last answer."""

from contextlib import ExitStack
from functools import partial

from benchmarks.load import HUNCH, running, side_by_side, verdict
from tests import postgres
from tests.support import ROOT


async def race(script, new_url=str):
    async with running(script, DATABASE_URL=new_url()) as bot:
        return await bot.race()


async def alone(script, new_url=str):
    """One channel, so that no commit is shared."""
    async with running(script, DATABASE_URL=new_url()) as bot:
        await bot.play(1, 10)
        return await bot.measure([bot.play(3, 150)])


async def against_a_bare_bot():
    bots = {"bare discord.py": [ROOT / "benchmarks" / "bare_bot.py"], "Hunch on SQLite": [HUNCH]}
    with ExitStack() as stack:
        if postgres.programs():
            cluster = stack.enter_context(postgres.Cluster(durable=True))
            bots["Hunch on PostgreSQL"] = [HUNCH, cluster.new_url]
        await side_by_side("A reply, 1 channel", {n: partial(alone, *b) for n, b in bots.items()})
        bare, hunch, *_ = await side_by_side(
            "A reply, 100 channels", {n: partial(race, *b) for n, b in bots.items()}
        )
    verdict("CPU against the bare bot, on SQLite", hunch["CPU µs"] / bare["CPU µs"], 1.3)
    verdict("requests for each guess", hunch["requests"], 2)
