"""kill -9 under load, again and again. `make kills` does 50 on each database."""

import asyncio
import itertools
import random
import tempfile
from collections import Counter
from pathlib import Path

from storage import open_store
from tests import postgres
from tests.loopback.server import Discord
from tests.support import ROOT

CHANNELS = 20


async def keep_guessing(discord, channel, players, chance):
    """In /liar a repeat counts, so only its id keeps a guess from counting twice. Each guess has
    a player of its own, to know it by."""
    while True:
        value = str(chance.randint(1, 100))
        reply = await discord.slash("guess", channel=channel, user=next(players), value=value)
        if reply.private:
            await discord.slash("liar", channel=channel, attempts=20)


def moves_by_player(tx):
    counted = Counter()
    for (game_id,) in tx.games._run("SELECT id FROM games").fetchall():
        game, moves = tx.games.get(game_id), tx.games.moves(game_id)
        assert [move.number for move in moves] == list(range(1, game.moves + 1))
        for move in moves:
            counted[move.player] += 1
            assert tx.games.seat(game_id, move.player).attempts == 1
            record = tx.stats.records(game.place.server, move.player).get(game.rules.mode)
            assert (record.games if record else 0) == bool(game.ending)
    return counted


async def kill_under_load(discord, home, url, kills):
    """Returns what became of the guesses."""
    players, chance, cut_off = itertools.count(1), random.Random(0), []
    for round in range(kills + 1):
        bot = await discord.run(ROOT / "bot.py", home, DATABASE_URL=url)
        for reply in cut_off[-CHANNELS:]:  # Discord may deliver an event again
            await discord.dispatch("INTERACTION_CREATE", reply.event)
        before = discord.calls["callback"]
        load = [
            asyncio.create_task(keep_guessing(discord, channel, players, chance))
            for channel in range(CHANNELS)
        ]
        await discord.until(lambda enough=before + 100: discord.calls["callback"] > enough)
        await asyncio.sleep(chance.uniform(0, 0.2))
        if round < kills:
            bot.kill()
            await bot.wait()
        for task in load:
            task.cancel()
        await asyncio.gather(*load, return_exceptions=True)
        cut_off = [reply for reply in discord.replies.values() if not reply.kind]
    bot.terminate()
    await bot.wait()
    store = open_store(url)
    counted = await store.read(moves_by_player)
    await store.close()
    answered = [
        int(reply.event["member"]["user"]["id"])
        for reply in discord.replies.values()
        if " guessed " in reply.text and not reply.private
    ]
    return {
        "answered": len(answered),
        "lost": sum(counted[player] == 0 for player in answered),
        "counted twice": sum(times > 1 for times in counted.values()),
        "counted but not answered": len(counted.keys() - set(answered)),
    }


async def main():
    with postgres.Cluster(durable=True) as cluster, tempfile.TemporaryDirectory() as home:
        for name, url in (("SQLite", f"sqlite:///{home}/hunch.db"), ("PostgreSQL", cluster.url)):
            async with Discord(validate=False) as discord:
                result = await kill_under_load(discord, Path(home), url, kills=50)
            print(f"{name}, 50 kills: " + ", ".join(f"{n:,} {what}" for what, n in result.items()))
            if result["lost"] or result["counted twice"]:
                raise SystemExit(1)


if __name__ == "__main__":
    asyncio.run(main())
