"""simcord holds every timer while it moves the clock, so work would stall in Hunch's pauses."""

import math

from chat import pacer
from storage.engines import sqlite

NO_PAUSES = ((sqlite, "GATHER_SECONDS", 0), (pacer, "REQUESTS_PER_SECOND", math.inf))


def remove_pauses() -> None:
    for module, name, value in NO_PAUSES:
        setattr(module, name, value)
