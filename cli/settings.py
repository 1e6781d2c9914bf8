"""Settings: from the environment, then from `.env` in the working folder."""

import difflib
import os
import re
from collections.abc import Mapping
from configparser import ConfigParser
from dataclasses import dataclass, field
from pathlib import Path

from cli.envfile import read_env_file
from cli.errors import Fatal

ENV_FILE = Path(".env")
NAMES = ("DISCORD_TOKEN", "DATABASE_URL", "SECRET_LETTERS_FILE", "TYPED_GUESSES", "LOG_LEVEL")
LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")


@dataclass(frozen=True, slots=True)
class Settings:
    token: str = field(default="", repr=False)
    database_url: str = field(default="sqlite:///hunch.db", repr=False)
    letters_file: Path = Path("Secret_Letters.txt")
    typed_guesses: bool = False
    log_level: str = "INFO"


def load_settings(environment: Mapping[str, str] = os.environ, file: Path = ENV_FILE) -> Settings:
    """Raises Fatal, naming the setting, for one that cannot be used. An empty one is unset."""
    values = read_env_file(file)
    for name in values.keys() - NAMES:
        if meant := difflib.get_close_matches(name, NAMES, n=1, cutoff=0.88):
            raise Fatal(f"{file.name}: {name} is not a setting. Did you mean {meant[0]}?")
    # Docker's --env-file and some hosting panels pass quotes on as they are.
    values |= {name: v for name in NAMES if (v := environment.get(name, "").strip(" \t\r\n\"'"))}
    default = Settings()
    return Settings(
        token=read_token(values.get("DISCORD_TOKEN", "")),
        database_url=values.get("DATABASE_URL", default.database_url),
        letters_file=Path(values.get("SECRET_LETTERS_FILE", default.letters_file)).expanduser(),
        typed_guesses=_switch("TYPED_GUESSES", values.get("TYPED_GUESSES", "false")),
        log_level=_log_level(values.get("LOG_LEVEL", default.log_level)),
    )


def read_token(text: str) -> str:
    token = text.strip(" \t\"'").removeprefix("Bot ")
    if not re.fullmatch(r"[A-Za-z0-9._-]*", token):
        raise Fatal(
            "DISCORD_TOKEN holds a space or another character that no token has. "
            "Copy it again from the Bot page of the Developer Portal."
        )
    return token


def _log_level(text: str) -> str:
    if text.upper() not in LOG_LEVELS:
        raise Fatal(f"LOG_LEVEL must be one of {', '.join(LOG_LEVELS)}.")
    return text.upper()


def _switch(name: str, text: str) -> bool:
    if text.lower() not in ConfigParser.BOOLEAN_STATES:
        raise Fatal(f"{name} must be true or false.")
    return ConfigParser.BOOLEAN_STATES[text.lower()]
