"""Changing who a game names: to a player's new name, or to nobody."""

from game.model.frozen import replace
from game.model.values import Game, Player


def renamed(game: Game, player: Player) -> Game:
    """The game with this player's newest name wherever it has them."""
    named = [game.starter, *(r.finder for r in game.rounds)]
    named += (part.player for part in (*game.chairs, *game.leaders, game.nearest) if part)
    outdated = any(old and old.id == player.id and old.name != player.name for old in named)
    return swapped(game, player.id, player) if outdated else game


def swapped(game: Game, old: int, new: Player) -> Game:
    def swap(someone: Player) -> Player:
        return new if someone.id == old else someone

    def swap_id(someone: int) -> int:
        return new.id if someone == old else someone

    return replace(
        game,
        starter=swap(game.starter),
        winner=game.winner and swap(game.winner),
        rounds=tuple(replace(r, finder=r.finder and swap(r.finder)) for r in game.rounds),
        last_player=swap_id(game.last_player),
        top=tuple(map(swap_id, game.top)),
        chairs=tuple(replace(chair, player=swap(chair.player)) for chair in game.chairs),
        leaders=tuple(replace(leader, player=swap(leader.player)) for leader in game.leaders),
        nearest=game.nearest and replace(game.nearest, player=swap(game.nearest.player)),
    )
