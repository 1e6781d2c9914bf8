"""Draw docs/images from the bot's real messages, with simcord's preview: `make screenshots`."""

import asyncio
import random
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from PIL import Image, ImageChops

from cli.settings import Settings
from scripts.browser import use_installed_chromium
from scripts.pauses import remove_pauses
from storage import open_store
from tests.commands.server import Server, simulate, text
from tests.support import ROOT, Clock, Dice

IMAGES = ROOT / "docs" / "images"
PHONE = {"layout": "channel", "width": 390, "height": 1800}
HEADER, COMPOSER = 72, 90  # pixels of the preview's own frame
FRAME_MS = 1700


async def game(server: Server):
    """The README's animation."""
    board = await server.start("number", 82)
    yield
    await server.submit(await server.press(board, "Guess"), 50)
    yield
    for value, player in ((75, server.bob), (88, server.cat), (81, server.ann), (82, server.bob)):
        await server.pick(board, value, player)
        yield


async def letters(server: Server):
    await server.start("letters", "a", "m", games=2)
    await server.guess("a", "t")
    yield


async def race(server: Server):
    opened = await server.start("number", 82, format="race")
    await server.guess(50, 75, 88, 82, by=server.bob)
    await server.guess(50, 75, 87, 81, 84, 82, by=server.cat)
    await server.guess(50, 90, 70, 80, 82)
    await server.press(await server.press(opened, "Finish"), "My place")
    await server.wait(5)
    yield


async def turns(server: Server):
    opened = await server.start("char", "p", format="turns")
    await server.press(opened, "Join", server.bob)
    await server.press(opened, "Start")
    await server.guess("m")
    yield


async def event(server: Server):
    await server.event(412, prize="A signed poster", hints="private")
    await server.guess(500)
    await server.guess(412, by=server.bob)
    yield


async def word(server: Server):
    await server.start("word", "monkey")
    await server.guess("lemon", "river")
    await server.guess("ocean", by=server.bob)
    yield


async def liar(server: Server):
    server.dice.next = [81, 1]
    await server.slash("liar")
    await server.guess(50, 75)
    yield


async def daily(server: Server):
    server.dice.hide("word", "monkey")
    for guess in ("lemon", "river", "ocean", "mile", "mouse", "money", "month", "monkey"):
        await server.slash("daily", server.bob, guess=guess)
    for guess in ("lemon", "tiger", "monkey"):
        solved = await server.slash("daily", server.cat, guess=guess)
    await server.press(solved, "Share", server.cat)
    await server.slash("daily", guess="lemon")
    await server.slash("daily")
    yield


async def private(server: Server):
    await server.start("number", 82, by=server.bob)
    await server.press(await server.slash("number"), "Play privately")
    await server.guess(50)
    yield


async def review(server: Server):
    await server.start("number", 82)
    await server.press(await server.guess(25, 63, 95, 40, 80, 82), "Review")
    yield


async def stats(server: Server):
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
    yield


async def trivia(server: Server):
    server.dice.next = [0, 0]
    await server.slash("trivia", topic="countries")
    await server.guess("100k")
    await server.guess("1 million", by=server.bob)
    yield


async def pack(server: Server):
    sample = ROOT / "docs" / "sample-pack.csv"
    server.ann = server.host  # the viewer
    await server.slash("pack add", name="Science", file=(sample.name, sample.read_bytes()))
    yield


async def lobby(server: Server):
    opened = await server.slash("party")
    for player in (server.bob, server.cat):
        await server.press(opened, "Join", player)
    await server.wait(5)
    yield


async def play_party(server: Server, rounds: int, of: int):
    """Six players halve their way to each secret, from a first guess of their own."""
    players = [server.ann, server.bob, server.cat, *map(server.member, ("Dev", "Eli", "Fay"))]
    secrets, chance = (82, 35, 61), random.Random(3)
    opened = await server.slash("party", games="number", rounds=of)
    for player in players[1:]:
        await server.press(opened, "Join", player)
    server.dice.hide("number", *secrets[:of])
    await server.press(opened, "Start")
    for secret in secrets[:rounds]:
        await server.wait(10)
        for player in players:
            low, high, guess = 1, 100, chance.randint(20, 80)
            while "HINT" in text(await server.guess(guess, by=player)):
                low, high = (guess + 1, high) if guess < secret else (low, guess - 1)
                guess = (low + high) // 2
        await server.wait(1)
    server.ann = server.host  # the viewer, who has no private hints in the way


async def reveal(server: Server):
    await play_party(server, 2, of=3)
    yield server.channel.last_message


async def podium(server: Server):
    await play_party(server, 3, of=3)
    await server.wait(10)
    yield server.channel.last_message


async def winners(server: Server):
    await server.event(412, prize="A signed poster", ending="deadline", winners=2)
    for value, player in ((400, server.ann), (415, server.bob), (500, server.cat)):
        await server.guess(value, by=player)
    for seconds in (3600, 1):
        await server.wait(seconds)
    await server.slash("event reroll", server.host, player=server.ann)
    server.ann = server.host
    yield server.channel.last_message


async def settings(server: Server):
    await server.slash("settings always", server.host, game="number")
    await server.slash("settings timezone", server.host, name="Paris")
    server.ann = server.host
    yield await server.slash("settings news", channel=server.channel)


async def news(server: Server):
    await server.slash("settings news", server.host, channel=server.channel)
    for player in (server.cat, server.cat, server.ann):
        await server.start("number", 82, by=player)
        await server.guess(50, 82, by=player)
    await server.wait(3.5 * 86400)  # to Sunday
    server.dice.hide("word", "monkey")
    for player, guesses in ((server.bob, ("lemon", "river")), (server.cat, ("money",))):
        for guess in (*guesses, "monkey"):
            await server.slash("daily", player, guess=guess)
    await server.wait(86400)
    yield server.channel.last_message


async def german(server: Server):
    await server.slash("settings language", server.host, language="de")
    server.dice.hide("word", "Löwe", language="de")
    await server.slash("word")
    await server.guess("haus", "ueber")
    yield await server.guess("Katze", by=server.bob)


async def help(server: Server):
    await server.slash("help")
    yield


# Each plays a scene, and yields when there is a picture to take. Several make an animation.
# One that yields a message shows that message alone.
SCENES = (
    *(game, letters, race, turns, event, word, liar, daily, private, review, stats, help),
    *(trivia, pack, lobby, reveal, podium, winners, settings, news, german),
)


def messages_only(file: Path) -> Image.Image:
    image = Image.open(file).convert("RGB")
    image = image.crop((0, HEADER, image.width, image.height - COMPOSER))
    background = Image.new("RGB", image.size, image.getpixel((1, image.height - 1)))
    _, top, _, bottom = ImageChops.difference(image, background).getbbox()
    return image.crop((0, max(top - 6, 0), image.width, min(bottom + 10, image.height)))


async def draw(scene, folder: Path = IMAGES) -> None:
    frames = []
    with tempfile.TemporaryDirectory() as scratch:
        store, shot = open_store(f"sqlite:///{Path(scratch) / 'hunch.db'}"), Path(scratch) / "a.png"
        clock = Clock(datetime(2026, 1, 1, tzinfo=UTC).timestamp())  # as in simcord
        async with simulate(Settings(), store, clock, Dice()) as server:
            server.env.backend.bot_user.name = "Hunch"
            async for alone in scene(server):
                if alone:
                    for earlier in server.history()[:-1]:
                        server.env.backend.delete_message(server.channel.id, earlier.id)
                async with server.env.preview(
                    server.channel, viewers=[server.ann], **PHONE
                ) as page:
                    await page.screenshot(shot, mode="viewport")
                frames.append(messages_only(shot))
        await store.close()
    if len(frames) == 1:
        frames[0].save(folder / f"{scene.__name__}.png", optimize=True)
        return
    size = frames[0].width, max(frame.height for frame in frames)
    first, *rest = padded = [Image.new("RGB", size, frames[0].getpixel((1, 1))) for _ in frames]
    for page, frame in zip(padded, frames, strict=True):
        page.paste(frame)
    pauses = [FRAME_MS] * len(rest) + [2 * FRAME_MS]
    first.save(
        folder / f"{scene.__name__}.gif", save_all=True, append_images=rest, duration=pauses, loop=0
    )


if __name__ == "__main__":
    use_installed_chromium()
    remove_pauses()
    for chosen in SCENES:
        if chosen.__name__ in sys.argv[1:] or not sys.argv[1:]:
            asyncio.run(draw(chosen))
