"""A player's own data: a copy of it, and its erasure."""

import json
from collections.abc import AsyncIterator
from dataclasses import asdict
from datetime import UTC, date, datetime
from functools import partial
from typing import Any

from game.model.errors import DamagedGame
from game.play.views import reached_secrets
from game.services.erasure import forget
from game.services.store import Store, Transaction, server_queue

GAMES_AT_ONCE = 50

Json = dict[str, Any]


async def export(store: Store, player: int) -> AsyncIterator[str]:
    """All that is stored of a player, and nothing of anyone else or of an open secret.

    It is JSON, in pieces, with a line for each game. Discord's ids are text, since many programs
    would round such numbers.
    """
    servers = await store.read(partial(_describe_totals, player))
    yield f'{{"player": "{player}",\n"servers": {json.dumps(servers)},\n"games": ['
    tables = await store.read(lambda tx: tx.erasures.tables_of(player))
    after, comma = 0, ""
    while True:
        games = await store.read(partial(_games_after, player, after))
        ids = [game for game, _ in games or tables]
        for line in await store.read(partial(_describe_games, player, ids)):
            yield f"{comma}\n{line}"
            comma = ","
        if not games:
            break
        after = ids[-1]
    yield "\n]}\n"


async def erase_some(store: Store, player: int, after: int) -> int | None:
    """A piece of an erasure. Totals go last, so that a game which ends cannot bring them back."""
    games = await store.read(partial(_games_after, player, after))
    for game, channel in games or await store.read(lambda tx: tx.erasures.tables_of(player)):
        await store.write(channel, partial(_forget, game, player))
    if games:
        return games[-1][0]
    for server in await store.read(lambda tx: tx.totals.servers_of(player)):
        await store.write(server_queue(server), partial(_erase_totals, server, player))
    return None


def _games_after(player: int, after: int, tx: Transaction) -> list[tuple[int, int]]:
    return tx.erasures.games_of(player, after, GAMES_AT_ONCE)


def _forget(game_id: int, player: int, tx: Transaction) -> None:
    try:
        forget(tx, game_id, player)
    except DamagedGame:
        tx.erasures.erase_game(game_id)


def _erase_totals(server: int, player: int, tx: Transaction) -> None:
    tx.totals.erase(server, player)


def _describe_games(player: int, game_ids: list[int], tx: Transaction) -> list[str]:
    return [json.dumps(_describe_game(tx, game, player), ensure_ascii=False) for game in game_ids]


def _describe_game(tx: Transaction, game_id: int, player: int) -> Json:
    try:
        game = tx.games.get(game_id)
        seat, moves = tx.games.seat(game_id, player), tx.games.moves(game_id, player)
    except DamagedGame:
        game = None
    if game is None:
        return {"id": game_id, "unreadable": True}
    named = [part.player for part in (seat, *game.chairs) if part] + [game.starter]
    started = game.starter.id == player
    return {
        "server": str(game.place.server),
        "channel": str(max(game.place.channel, 0)),
        "name": next((someone.name for someone in named if someone.id == player), None),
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


def _describe_totals(player: int, tx: Transaction) -> Json:
    return {
        str(server): {
            "stats": {mode: asdict(t) for mode, t in tx.totals.records(server, player).items()},
            "ranked": {
                span: asdict(standing.tally)
                | {"from": str(date.fromordinal(standing.period)) if standing.period else None}
                for span, standing in tx.totals.standings(server, [player])[player].items()
            },
        }
        for server in tx.totals.servers_of(player)
    }


def _moment(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")
