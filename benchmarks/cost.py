"""What a reply costs, against stock discord.py answering with fixed text."""

from contextlib import ExitStack
from functools import partial

from benchmarks.load import HUNCH, running, side_by_side, verdict
from tests import postgres
from tests.support import ROOT


async def race(script, new_url=str):
    async with running(script, DATABASE_URL=new_url()) as bot:
        return await bot.race()


async def against_a_bare_bot():
    contenders = {
        "bare discord.py": partial(race, ROOT / "benchmarks" / "bare_bot.py"),
        "Hunch on SQLite": partial(race, HUNCH),
    }
    with ExitStack() as stack:
        if postgres.programs():
            cluster = stack.enter_context(postgres.Cluster(durable=True))
            contenders["Hunch on PostgreSQL"] = partial(race, HUNCH, cluster.new_url)
        bare, hunch, *_ = await side_by_side("A reply", contenders)
    verdict("CPU against the bare bot, on SQLite", hunch["CPU µs"] / bare["CPU µs"], 1.6)
    verdict("requests for each guess", hunch["requests"], 1)
