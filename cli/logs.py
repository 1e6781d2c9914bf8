"""Logging that never holds a token or a secret."""

import logging
import re

from cli.settings import Settings

_INTERACTION_TOKEN = re.compile(r"(/(?:interactions|webhooks)/\d+/)[^/\s'\"?]+")


class _Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        line = _INTERACTION_TOKEN.sub(r"\1[token]", super().format(record))
        return line.replace(self._token, "[token]")


def start_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(settings.token))
    level = logging.getLevelNamesMapping()[settings.log_level]
    # Libraries stay at INFO: at DEBUG, discord.py logs whole payloads, and so what is typed.
    logging.basicConfig(level=max(level, logging.INFO), handlers=[handler], force=True)
    logging.getLogger("hunch").setLevel(level)
