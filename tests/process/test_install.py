"""An installed Hunch runs from any folder, with nothing from the checkout."""

import shutil
import subprocess
import sys

import pytest

from cli import VERSION
from tests.loopback.server import TOKEN
from tests.process.conftest import win_by_halving
from tests.support import ROOT


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The `bin` folder of an environment that holds only the wheel and what it requires."""
    folder = tmp_path_factory.mktemp("install")
    ignored = shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__", "*.db*")
    shutil.copytree(ROOT, folder / "source", ignore=ignored)
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "./source"], cwd=folder, check=True)
    shutil.rmtree(folder / "source")
    subprocess.run([sys.executable, "-m", "venv", folder / "env"], check=True)
    subprocess.run(
        [folder / "env/bin/pip", "--quiet", "install", *folder.glob("*.whl")], check=True
    )
    return folder / "env" / "bin"


def run(installed, folder, *arguments, typed=""):
    command = [installed / "hunch", *arguments]
    return subprocess.run(
        command, input=typed, cwd=folder, text=True, capture_output=True, check=True
    ).stdout


def test_it_plays_in_the_terminal(installed, tmp_path):
    assert run(installed, tmp_path, "--version") == f"hunch {VERSION}\n"
    assert "Result AFTER the loop:" in run(installed, tmp_path, "play", "char", typed="1\np\n")
    played = run(installed, tmp_path, "play", "word", typed="asdfg\nwalked\n")  # never a secret
    assert "not in Hunch's dictionary" in played
    assert "The word comes" in played


async def test_it_runs_the_bot_with_the_env_file_of_the_working_folder(
    installed, discord, tmp_path
):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={TOKEN}")
    await discord.run(installed / "hunch", tmp_path, python=installed / "python", DISCORD_TOKEN="")
    await discord.slash("number")
    assert not (await win_by_halving(discord)).private
    assert (tmp_path / "hunch.db").exists()
