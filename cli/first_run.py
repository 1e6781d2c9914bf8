"""What happens when there is no token yet."""

import getpass
import sys
from pathlib import Path

from cli.envfile import save_setting
from cli.errors import Fatal
from cli.settings import ENV_FILE, read_token
from cli.terminal import choose, play

EXPLANATION = """\
Hunch needs a bot token to join Discord, and DISCORD_TOKEN is not set.

  1. Open https://discord.com/developers/applications and press New Application.
  2. On its Bot page, press Reset Token and copy the token.
  3. Put DISCORD_TOKEN=<the token> in a file named .env in this folder, or in the environment.

To play in the terminal, with no token: hunch play (or: python bot.py play)"""


def first_run() -> str | None:
    """A token that has just been saved, or None if the operator chose something else."""
    explanation = EXPLANATION
    for misnamed in (".env.txt", "env", ".env.rtf"):
        if Path(misnamed).is_file():
            explanation += f"\n\nThere is a file named {misnamed} here. Rename it to .env."
    if not (sys.stdin and sys.stdin.isatty()):
        raise Fatal(explanation)
    print(explanation, end="\n\n")
    options = {"token": "Paste a token, and save it in .env", "play": "Play here", "quit": "Quit"}
    choice = choose(options)
    if choice == "play":
        play()
    return _ask_for_token() if choice == "token" else None


def _ask_for_token() -> str:
    while True:
        try:
            token = read_token(getpass.getpass("Token (it stays hidden): "))
        except Fatal as problem:
            print(problem)
            continue
        if token:
            save_setting(ENV_FILE, "DISCORD_TOKEN", token)
            print(f"Saved in {ENV_FILE}.")
            return token
