"""Draw docs/images from the bot's real messages, with simcord's preview: `make screenshots`."""

import asyncio
import shutil
import sys
import tempfile
from datetime import UTC, datetime
from functools import partialmethod
from pathlib import Path

from playwright.async_api import BrowserType

from cli.settings import Settings
from storage import open_store
from tests.commands.server import Server, simulate, text
from tests.support import ROOT, Clock, Dice

IMAGES = ROOT / "docs" / "images"
PHONE_WIDTH = 440
QUIET_BROWSER = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


async def number(server: Server) -> int:
    await server.start("number", 82)
    await server.guess(50)
    await server.guess(90, by=server.bob)
    await server.guess(82)
    return 1170


async def letters(server: Server) -> int:
    await server.start("letters", "a", "m", games=2)
    await server.guess("a", "t", "m")
    return 1150


async def race(server: Server) -> int:
    opened = await server.start("number", 82, format="race")
    await server.guess(50, 75, 88, 82, by=server.bob)
    await server.guess(50, 75, 87, 81, 84, 82, by=server.cat)
    await server.guess(82)
    await server.press(opened, "Finish")
    return 1000


async def turns(server: Server) -> int:
    opened = await server.start("char", "p", format="turns")
    await server.press(opened, "Join", server.bob)
    await server.press(opened, "Start")
    await server.guess("m")
    return 970


async def event(server: Server) -> int:
    await server.event(412, prize="A signed poster", hints="private")
    await server.guess(500)
    await server.guess(412, by=server.bob)
    return 1150


async def word(server: Server) -> int:
    await server.start("word", "monkey")
    await server.guess("lemon", "river", "ocean")
    return 1130


async def liar(server: Server) -> int:
    server.dice.next = [81, 1]
    await server.slash("liar")
    await server.guess(50, 75, 75, 82)
    return 1400


async def daily(server: Server) -> int:
    server.dice.hide("word", "monkey")
    for guess in ("lemon", "river", "ocean", "mile", "mouse", "money", "month", "monkey"):
        await server.slash("daily", server.bob, guess=guess)
    for guess in ("lemon", "tiger", "monkey"):
        solved = await server.slash("daily", server.cat, guess=guess)
    await server.press(solved, "Share", server.cat)
    await server.slash("daily")
    await server.slash("daily", guess="lemon")
    return 1000


async def review(server: Server) -> int:
    await server.start("number", 82)
    await server.press(await server.guess(25, 63, 95, 80, 81, 82), "Review")
    return 820


async def stats(server: Server) -> int:
    shown, server.channel = server.channel, server.guild.create_text_channel("earlier")
    for player, games in ((server.ann, 24), (server.bob, 7), (server.cat, 4)):
        for _ in range(games):
            await server.slash("number", player)
            low, high, answer = 1, 100, "HINT"
            while "HINT" in answer:
                middle = (low + high) // 2
                answer = text(await server.guess(middle, by=player))
                low, high = (middle + 1, high) if "HIGHER" in answer else (low, middle - 1)
    server.channel = shown
    await server.slash("stats")
    await server.slash("leaderboard")
    return 800


async def help(server: Server) -> int:
    await server.slash("help")
    return 810


# Each plays a scene, and returns the height of its picture.
SCENES = (number, letters, race, turns, event, word, liar, daily, review, stats, help)


async def draw_all(names: list[str]) -> None:
    for scene in SCENES:
        if names and scene.__name__ not in names:
            continue
        with tempfile.TemporaryDirectory() as folder:
            store = open_store(f"sqlite:///{Path(folder) / 'hunch.db'}")
            clock = Clock(datetime(2026, 1, 1, tzinfo=UTC).timestamp())  # as in simcord
            async with simulate(Settings(), store, clock, Dice()) as server:
                server.env.backend.bot_user.name = "Hunch"
                height = await scene(server)
                view = {"layout": "channel", "width": PHONE_WIDTH, "height": height}
                async with server.env.preview(server.channel, viewers=[server.ann], **view) as page:
                    await page.screenshot(IMAGES / f"{scene.__name__}.png", mode="viewport")
            await store.close()


if __name__ == "__main__":
    if chromium := shutil.which("chromium") or shutil.which("google-chrome"):
        BrowserType.launch = partialmethod(
            BrowserType.launch, executable_path=chromium, args=QUIET_BROWSER
        )
    IMAGES.mkdir(exist_ok=True)
    asyncio.run(draw_all(sys.argv[1:]))
