"""Leaderboards and stats in a server with 1,000,000 finished games and 100,000 players."""

import asyncio
import itertools
import statistics
import tempfile
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from benchmarks.load import play_beside, request, running, side_by_side, timed, verdict
from game import Hint, Registry, make_rules
from storage import open_store
from storage.transfer import copy_database
from storage.urls import open_link
from tests import postgres

PLAYED, COPIES, GAMES_EACH = 1000, 100, 10
ID_STEP, PLAYER_STEP = PLAYED * GAMES_EACH, PLAYED
# How each table's rows differ from one copy to the next.
SHIFTS = {
    "games": {"id": ID_STEP, "starter": PLAYER_STEP},
    "seats": {"game": ID_STEP, "player": PLAYER_STEP},
    "moves": {"game": ID_STEP, "player": PLAYER_STEP},
    "records": {"player": PLAYER_STEP},
    "standings": {"player": PLAYER_STEP},
}


async def play(registry, user):
    """Players differ in where they split the range."""
    for _ in range(GAMES_EACH):
        await registry.start(request(user, 1000 + user), make_rules("number", format="solo"))
        low, high, view = 1, 100, None
        while not (view and view.result):
            guess = low + (high - low) * (10 + user % 41) // 100
            (view,) = (await registry.guess(request(user, 1000 + user), str(guess))).views
            low, high = (guess + 1, high) if view.move.hint is Hint.HIGHER else (low, guess - 1)


async def fill(url):
    """Play 10,000 games, then copy their rows under new ids."""
    store = open_store(url)
    registry = Registry(store)
    await asyncio.gather(*(play(registry, user) for user in range(PLAYED)))
    await store.close()
    with open_link(url, writing=True) as link:
        for table, shifts in SHIFTS.items():
            link.execute(f"CREATE TEMPORARY TABLE played AS SELECT * FROM {table}")
            names = [column[0] for column in link.execute("SELECT * FROM played").description]
            for copy in range(1, COPIES):
                columns = (f"{n} + {copy * shifts[n]}" if n in shifts else n for n in names)
                link.execute(f"INSERT INTO {table} SELECT {', '.join(columns)} FROM played")
            link.execute("DROP TABLE played")
        link.set_last_id("games", ID_STEP * COPIES)
        counts = "SELECT (SELECT COUNT(*) FROM games), (SELECT COUNT(*) FROM records)"
        assert link.execute(counts).fetchone() == (1_000_000, 100_000)


async def browse(url):
    async with running(DATABASE_URL=url) as bot:
        discord, boards, stats, beside = bot.discord, [], [], []
        await discord.slash("giveup", channel=2)
        elsewhere = asyncio.create_task(play_beside(discord, beside))
        for by, period in itertools.product(("wins", "skill", "streak"), ("week", "month", "all")):
            board = await timed(
                boards, discord.slash("leaderboard", user=77_040, by=by, period=period)
            )
            assert "is number" in board.text
            await asyncio.sleep(0.05)
            assert "Page 2" in (await timed(boards, discord.press(board, "Next", user=77_040))).text
            assert "10 games" in (await timed(stats, discord.slash("stats", user=77_040))).text
        elsewhere.cancel()
    return {
        "page: med.": statistics.median(boards),
        "page: most": max(boards),
        "stats: most": max(stats),
        "guess: med.": statistics.median(beside),
        "guess: most": max(beside),
    }


async def leaderboard():
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        urls = {"SQLite": f"sqlite:///{folder}/hunch.db"}
        await fill(urls["SQLite"])
        megabytes = Path(folder, "hunch.db").stat().st_size / 1e6
        print(f"\n1,000,000 games take {megabytes:,.0f} MB in SQLite")
        if postgres.programs():
            cluster = stack.enter_context(postgres.Cluster(durable=True))
            urls["PostgreSQL"] = cluster.url
            start = time.perf_counter()
            copy_database(*urls.values(), lambda done, total: None)
            print(f"copy-db takes {time.perf_counter() - start:.0f} s")
            cluster.execute("VACUUM ANALYZE")  # as autovacuum soon would
        contenders = {name: partial(browse, url) for name, url in urls.items()}
        runs = await side_by_side("Milliseconds", contenders)
    verdict(
        "the slowest page or stats", max(max(r["page: most"], r["stats: most"]) for r in runs), 100
    )
