"""A player's own data: a copy of it, and its erasure."""

from collections.abc import AsyncIterator
from dataclasses import asdict
from datetime import UTC, date, datetime
from functools import partial
from typing import Any

from game.forgetting import forget
from game.store import Store, Transaction, server_queue
from game.views import reached_secrets

GAMES_AT_ONCE = 20

Json = dict[str, Any]


async def export(store: Store, player: int) -> Json:
    """All that is stored of a player, and nothing of anyone else or of an open secret.

    Discord's ids are text, since many programs would round such numbers.
    """
    games = []
    async for batch in _games_of(store, player):
        games += await store.read(partial(_describe_games, player, [game for game, _ in batch]))
    servers = await store.read(partial(_describe_totals, player))
    return {"player": str(player), "servers": servers, "games": games}


async def erase(store: Store, player: int) -> None:
    """Totals go last, so that a game which ends meanwhile cannot bring them back."""
    async for batch in _games_of(store, player):
        for game, channel in batch:
            await store.write(channel, partial(forget, game_id=game, player=player))
    for server in await store.read(lambda tx: tx.totals.servers_of(player)):
        await store.write(server_queue(server), partial(_erase_totals, server, player))


def _erase_totals(server: int, player: int, tx: Transaction) -> None:
    tx.totals.erase(server, player)


async def _games_of(store: Store, player: int) -> AsyncIterator[list[tuple[int, int]]]:
    games = await store.read(lambda tx: tx.erasures.games_of(player))
    for start in range(0, len(games), GAMES_AT_ONCE):
        yield games[start : start + GAMES_AT_ONCE]


def _describe_games(player: int, game_ids: list[int], tx: Transaction) -> list[Json]:
    described = []
    for game in filter(None, map(tx.games.get, game_ids)):
        seat, moves = tx.games.seat(game.id, player), tx.games.moves(game.id, player)
        started = game.starter.id == player
        described.append(
            {
                "server": str(game.place.server),
                "channel": str(max(game.place.channel, 0)),
                "name": seat.player.name if seat else game.starter.name if started else None,
                "mode": game.rules.mode,
                "format": game.rules.format,
                "started_at": _moment(game.started_at),
                "started_by_you": started,
                "prize": game.rules.event.prize if game.rules.event and started else None,
                "ending": game.ending,
                "won": game.winner is not None and game.winner.id == player,
                "secrets": reached_secrets(game, moves) if game.ending else None,
                "guesses": [
                    {"round": m.round + 1, "guess": m.guess, "hint": m.hint, "at": _moment(m.at)}
                    for m in moves
                ],
            }
        )
    return described


def _describe_totals(player: int, tx: Transaction) -> Json:
    return {
        str(server): {
            "stats": {mode: asdict(t) for mode, t in tx.totals.records(server, player).items()},
            "ranked": {
                span: asdict(standing.tally)
                | {"from": str(date.fromordinal(standing.period)) if standing.period else None}
                for span, standing in tx.totals.standings(server, player).items()
            },
        }
        for server in tx.totals.servers_of(player)
    }


def _moment(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")
