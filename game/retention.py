"""Erasing what is no longer needed, in pieces small enough to hold up no guess."""

from collections.abc import Callable

from game.store import Store, Transaction

DAY = 24 * 60 * 60
PIECE = 200
HOUSEKEEPING = 0  # the queue for work that belongs to no channel


async def in_pieces(store: Store, erase: Callable[[Transaction], int]) -> None:
    """Repeat `erase` until it finds nothing."""
    while await store.write(HOUSEKEEPING, erase):
        pass


async def erase_expired(store: Store, now: float) -> None:
    await in_pieces(store, lambda tx: tx.games.forget_requests(now - DAY, PIECE))
