import logging
import math

import pytest

from chat import pacer
from cli.settings import Settings
from storage.engines import sqlite
from tests.commands.server import simulate


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    """simcord holds every timer while it moves the clock, so work would stall in these."""
    monkeypatch.setattr(sqlite, "GATHER_SECONDS", 0)
    monkeypatch.setattr(pacer, "REQUESTS_PER_SECOND", math.inf)


@pytest.fixture
def settings(tmp_path):
    return Settings(letters_file=tmp_path / "Secret_Letters.txt")


@pytest.fixture
async def server(settings, store, clock, dice, caplog):
    caplog.set_level(logging.DEBUG, "hunch")
    async with simulate(settings, store, clock, dice) as server:
        yield server
    # The bot catches its own faults in order to answer, so they show only in the log.
    assert [record for record in caplog.get_records("call") if record.exc_info] == []
