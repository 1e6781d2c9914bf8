"""Taking a player out of a game, while the other players keep theirs.

A game that is open keeps the player until it closes, or deleting would win attempts back. An event
keeps them until its winner has been told and rewarded.
"""

from dataclasses import replace

from game.model.values import Game, Player, Venue
from game.play.names import swapped
from game.services.store import Transaction


def forget(tx: Transaction, game_id: int, player: int) -> None:
    if (game := tx.games.get(game_id)) is None:  # set aside, so nobody can be taken out of it
        tx.erasures.erase_game(game_id)
        return
    if game.leaders:
        others = tuple(leader for leader in game.leaders if leader.player.id != player)
        tx.games.save(replace(game, leaders=others))
    tx.erasures.ask(game_id, player)
    forget_if_settled(tx, game)


def forget_if_settled(tx: Transaction, game: Game) -> None:
    """Carry out the erasures that have been waiting for this game."""
    if game.ending is None or (game.rules.event and tx.notices.is_due(game.id)):
        return
    for player in tx.erasures.take(game.id):
        if game.place.venue is Venue.DIRECT:
            tx.erasures.erase_game(game.id)
            return
        seat = tx.games.seat(game.id, player)
        # No real id is negative, and this one links nothing to any other game.
        nobody = Player(-seat.number if seat else 0, "")
        if seat:
            tx.erasures.unseat(game.id, player, nobody.id)
            tx.games.save_seat(game.id, replace(seat, player=nobody))
        game = swapped(game, player, nobody)
        tx.games.save(game)
