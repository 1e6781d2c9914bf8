"""The example in "Adding a mode" is copied from the docs into a copy of Hunch, and played."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT


@pytest.fixture
def script(tmp_path):
    copy = tmp_path / "copy"
    for folder in ("chat", "cli", "cogs", "game", "storage"):
        shutil.copytree(ROOT / folder, copy / folder)
    page = (ROOT / "docs" / "extending.md").read_text(encoding="utf-8")
    files = dict(re.findall(r"`(\S+/year\.py)`:\n\n```python\n(.*?)```", page, re.DOTALL))
    assert list(files) == ["game/modes/year.py", "cogs/year.py"]
    for path, code in files.items():
        (copy / path).write_text(code)
    shutil.copy(ROOT / "bot.py", copy)
    return copy / "bot.py"


async def find_the_year(discord, *users):
    """By halving, with the players taking turns."""
    low, high = 1000, 2025
    for user in users * 11:
        middle = (low + high) // 2
        reply = await discord.slash("guess", user=user, value=str(middle))
        if f"It was {middle}" in reply.text:
            return reply
        low, high = (
            (middle + 1, high) if f"Later than {middle}" in reply.text else (low, middle - 1)
        )
    pytest.fail(reply.text)


async def test_it_is_in_help_plays_in_every_format_and_is_ranked(discord, script, tmp_path):
    await discord.run(script, tmp_path)
    assert "/year" in (await discord.slash("help")).text
    for format in ("together", "solo"):
        opened = await discord.slash("year", format=format)
        assert "Guess a year from 1000 to 2025" in opened.text
        assert "0 of 11 attempts" in opened.text
        await find_the_year(discord, 1)
    race = await discord.slash("year", format="race")
    for user in (1, 2):
        await find_the_year(discord, user)
    assert "player1 wins" in (await discord.press(race, "Finish")).text
    lobby = await discord.slash("year", format="turns", user=3)
    await discord.press(lobby, "Join", user=4)
    await discord.press(lobby, "Start", user=3)
    assert "wins!" in (await find_the_year(discord, 3, 4)).text
    assert "player1 · 3 wins" in (await discord.slash("leaderboard")).text


def test_it_is_in_the_terminal(script):
    command = [sys.executable, script, "play"]
    said = subprocess.run(command, input="year\n999\n", capture_output=True, text=True).stdout
    for line in ("year: a year from 1000 to 2025", "Guess the Year", "outside the range"):
        assert line in said
