"""Erasing a player, while the other players keep their games.

A game that is open keeps the player until it closes, or deleting would win attempts back. An event
keeps them until its winner has been told and rewarded.
"""

from functools import partial

from game.formats.base import Game
from game.model.errors import DamagedGame
from game.model.frozen import replace
from game.model.values import Player, Venue
from game.services.store import Store, Transaction, server_queue

GAMES_AT_ONCE = 50


async def erase_some(store: Store, player: int, after: int) -> int | None:
    """A piece of an erasure. Stats go last, so that a game which ends cannot bring them back."""
    games = await store.read(lambda tx: tx.erasures.games_of(player, after, GAMES_AT_ONCE))
    for game, channel in games or await store.read(lambda tx: tx.erasures.tables_of(player)):
        await store.write(channel, partial(_erase_from, game, player))
    if games:
        return games[-1][0]
    for server in await store.read(lambda tx: tx.stats.servers_of(player)):
        await store.write(server_queue(server), partial(_erase_stats, server, player))
    return None


def erase_if_settled(tx: Transaction, game: Game) -> None:
    """Carry out the erasures that have been waiting for this game."""
    if game.ending is None or (game.needs_players_after_its_end() and tx.notices.is_due(game.id)):
        return
    for player in tx.erasures.take(game.id):
        if game.place.venue is Venue.DIRECT or game.is_private:  # nobody else was in it
            tx.erasures.erase_game(game.id)
            return
        seat = tx.games.seat(game.id, player)
        # No real id is negative, and this one links nothing to any other game.
        nobody = Player(-seat.number if seat else 0, "")
        if seat:
            tx.erasures.unseat(game.id, player, nobody.id)
            tx.games.save_seat(game.id, replace(seat, player=nobody))
        game = game.with_player(player, nobody)
        tx.games.save(game)


def _erase_from(game_id: int, player: int, tx: Transaction) -> None:
    """Nobody can be taken out of a damaged game, so all of it goes."""
    try:
        if game := tx.games.get(game_id):
            if (hidden := game.hiding(player)) is not game:
                tx.games.save(hidden)
            tx.erasures.ask(game_id, player)
            erase_if_settled(tx, hidden)
            return
    except DamagedGame:
        pass
    tx.erasures.erase_game(game_id)


def _erase_stats(server: int, player: int, tx: Transaction) -> None:
    tx.stats.erase(server, player)
