"""Keeping a damaged game from holding up its channel, or any other."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from game.model.errors import DATA_ERRORS, DamagedGame
from game.services.store import Store, Transaction

log = logging.getLogger("hunch.damage")

T = TypeVar("T")


@contextmanager
def blaming(game_id: int) -> Iterator[None]:
    """For work that depends on a game's rows alone, so that its failure would only repeat."""
    try:
        yield
    except DATA_ERRORS as error:
        raise DamagedGame(game_id, error) from error


async def write(store: Store, channel: int, work: Callable[[Transaction], T]) -> T:
    """As `store.write`, but it sets aside each damaged game that it meets, and tries again."""
    met = set()
    while True:
        try:
            return await store.write(channel, work)
        except DamagedGame as damage:
            if damage.game in met:
                raise
            met.add(damage.game)
            await set_aside(store, channel, damage)


async def set_aside(store: Store, channel: int, damage: DamagedGame) -> None:
    if await store.write(channel, partial(_set_aside, damage.game)):
        log.error("%s. It has been set aside, and channel %s is free", damage, channel)


def _set_aside(game_id: int, tx: Transaction) -> bool:
    tx.notices.remove_all(game_id)
    if tx.erasures.waiting(game_id):  # nobody can be taken out of it, so all of it goes
        tx.erasures.erase_game(game_id)
        return True
    return tx.games.set_aside(game_id)
