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
from tests.commands.server import Server, simulate
from tests.support import ROOT, Clock, Dice

IMAGES = ROOT / "docs" / "images"
PHONE_WIDTH = 440
QUIET_BROWSER = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


async def number(server: Server) -> int:
    await server.start("number", 82)
    await server.guess(50)
    await server.guess(90, by=server.bob)
    await server.guess(82)
    return 1080


async def letters(server: Server) -> int:
    await server.start("letters", "a", "m", games=2)
    await server.guess("a", "t", "m")
    return 1150


async def help(server: Server) -> int:
    await server.slash("help")
    return 520


# Each plays a scene, and returns the height of its picture.
SCENES = (number, letters, help)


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
