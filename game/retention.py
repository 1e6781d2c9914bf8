"""Erasing what is no longer needed, in pieces small enough to hold up no guess."""

from collections.abc import Callable, Collection
from functools import partial
from math import inf

from game.store import Share, Store, Transaction, server_queue

DAY = 24 * 60 * 60
AFTER_REMOVAL = 30 * DAY
OUTSIDE_SERVERS = 365 * DAY
PIECE = 200


async def in_pieces(store: Store, erase: Callable[[Transaction], int], server: int = 0) -> None:
    """Repeat `erase` until it finds nothing."""
    while await store.write(server_queue(server), erase):
        pass


async def erase_expired(store: Store, now: float, share: Share, present: Collection[int]) -> None:
    """`present` are the servers of this share that have the bot, in an outage or not.

    Comparing lists, unlike listening for removals, also notices one made while the bot was down.
    """
    for server, removed_at in await store.read(lambda tx: tx.servers.removals(share)):
        absent = server not in present
        if absent == (removed_at is None):
            await store.write(server_queue(server), partial(_mark, server, now if absent else None))
        elif removed_at is not None and removed_at <= now - AFTER_REMOVAL:
            await in_pieces(store, partial(_erase, server, inf), server)
    if share.holds(0):
        await in_pieces(store, partial(_erase, 0, now - OUTSIDE_SERVERS))
        await in_pieces(store, lambda tx: tx.games.forget_requests(now - DAY, PIECE))


def _mark(server: int, removed_at: float | None, tx: Transaction) -> None:
    tx.servers.mark_removed(server, removed_at)


def _erase(server: int, before: float, tx: Transaction) -> int:
    return tx.erasures.erase_server(server, before, PIECE)
