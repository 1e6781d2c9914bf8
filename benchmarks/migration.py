"""The bot's start on 1,000,000 games in format 1, and a kill half way. One run on each database."""

import asyncio
import os
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

from benchmarks.load import HUNCH, Bot
from storage.urls import is_postgres, open_link
from tests import postgres
from tests.loopback.server import Discord
from tests.released import outline, restore

GAMES, PLAYERS, CHANNELS, SERVERS = 1_000_000, 100_000, 10_000, 1000
ENDED = 2  # the fixture's first games, of which all the new ones are copies
# Neighbouring games have distant players and places, so that no index is built from sorted rows.
SCATTERED = "(n * 7919)"
PLAYER = f"CASE WHEN {{0}} > 0 THEN {{0}} + {SCATTERED} % {PLAYERS} ELSE {{0}} END"
COLUMNS = {
    "games": f"""n, channel + {SCATTERED} % {CHANNELS}, server + {SCATTERED} % {SERVERS}, venue,
        {PLAYER.format("starter")}, started_at, deadline, rules, state""",
    "seats": f"n, {PLAYER.format('player')}, state",
    "moves": f"n, {PLAYER.format('player')}, number, round, guess, hint, at",
}
INDEXES = """SELECT indexname, indexdef FROM pg_indexes
             WHERE schemaname = current_schema() AND indexdef NOT LIKE '%UNIQUE%'"""


def fill(url, games):
    restore(1, url)
    with open_link(url, writing=True) as link:
        numbers = f"""WITH RECURSIVE numbers(n) AS (
            SELECT CAST({link.last_id("games") + 1} AS BIGINT)
            UNION ALL SELECT n + 1 FROM numbers WHERE n < {games})"""
        indexes = link.execute(INDEXES).fetchall() if is_postgres(url) else []
        for name, _ in indexes:  # PostgreSQL fills its tables much sooner without them
            link.execute(f"DROP INDEX {name}")
        if not is_postgres(url):
            link.execute("PRAGMA cache_size = -200000")
        for table, columns in COLUMNS.items():
            key = "id" if table == "games" else "game"
            link.execute(
                f"CREATE TEMPORARY TABLE played AS SELECT * FROM {table} WHERE {key} <= {ENDED}"
            )
            link.execute(
                f"""{numbers} INSERT INTO {table} SELECT {columns}
                    FROM numbers CROSS JOIN played WHERE {key} = 1 + n % {ENDED}"""
            )
            link.execute("DROP TABLE played")
        for _, definition in indexes:
            link.execute(definition)
        link.set_last_id("games", games)


def contents(url):
    sums = """SELECT SUM(id), SUM(starter % 1000), SUM(LENGTH(state)), COUNT(deadline),
              (SELECT SUM(due) FROM notices) FROM games"""
    with open_link(url) as link:
        figures = link.execute(sums).fetchone()
        if not is_postgres(url):
            assert link.execute("PRAGMA quick_check").fetchall() == [("ok",)]
    return outline(url), figures


async def start(url, kill_after=None):
    """Returns the seconds from the first line of progress to the login, and the peak memory."""
    with tempfile.TemporaryDirectory() as home:
        log = Path(home, "bot.log")
        async with Discord(validate=False) as discord:
            process = await discord.run(HUNCH, Path(home), wait=False, DATABASE_URL=url)
            await discord.until(lambda: "Upgrading" in log.read_text())
            began = time.perf_counter()
            if kill_after:
                await asyncio.sleep(kill_after)
                return None  # leaving kills it
            await discord.until(lambda: discord.calls or process.returncode is not None, 1800)
            seconds = time.perf_counter() - began
            await discord.until(lambda: discord.logins)
            assert "attempts" in (await discord.slash("number", channel=20_000)).text
            lines = [line for line in log.read_text().splitlines() if "hunch.schema" in line]
            return seconds, Bot(discord, process, home, seconds).peak_mb(), lines


async def compare(name, url, twin):
    """The twin is migrated first, to know where half way is."""
    os.sync()
    seconds, megabytes, lines = await start(twin)
    print(f"  {name} migrates in {seconds:.1f} s, with {megabytes:.0f} MB at most")
    print(*(f"    {line}" for line in lines), sep="\n")
    before = contents(url)
    await start(url, kill_after=seconds / 2)
    assert contents(url) == before, "the kill has left a change"
    again, *_ = await start(url)
    assert outline(url)[0] == outline(twin)[0] > 1
    print(
        f"  Killed after {seconds / 2:.1f} s, it is whole in format 1; then it takes {again:.1f} s"
    )


async def migration(games=GAMES):
    print(f"\n{games:,} games in format 1")
    with tempfile.TemporaryDirectory() as folder:
        fill(url := f"sqlite:///{folder}/hunch.db", games)
        with closing(sqlite3.connect(f"{folder}/hunch.db")) as connection:
            connection.execute("PRAGMA journal_mode = WAL")  # as a bot leaves it
        shutil.copy(f"{folder}/hunch.db", f"{folder}/twin.db")
        await compare("SQLite", url, f"sqlite:///{folder}/twin.db")
    if postgres.programs():
        with postgres.Cluster(durable=True) as cluster:
            fill(cluster.url, games)
            cluster.execute("VACUUM ANALYZE")  # as autovacuum would have
            cluster.execute("CREATE DATABASE twin TEMPLATE postgres")
            await compare("PostgreSQL", cluster.url, cluster.url.removesuffix("postgres") + "twin")
