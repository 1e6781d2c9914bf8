"""Which unit of work a channel needs."""

from game.formats.base import Game
from game.formats.party import Party
from game.model.values import Draw
from game.services.party import PartyUnit
from game.services.store import Transaction
from game.services.unit_of_work import UnitOfWork

# The games that conduct others.
_PARENTS: dict[type[Game], type[PartyUnit]] = {Party: PartyUnit}


def open_unit(tx: Transaction, channel: int, now: float, draw: Draw, owner: int = 0) -> UnitOfWork:
    """An `owner` below 0 is a child game, whose deadline is its parent's to apply."""
    unit = UnitOfWork(tx, channel, now, draw, max(owner, 0))
    if unit.game and type(unit.game) in _PARENTS:
        return _PARENTS[type(unit.game)](tx, channel, now, draw)
    return UnitOfWork(tx, channel, now, draw, owner) if owner < 0 else unit
