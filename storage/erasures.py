"""Erasing players, games and servers."""

from storage.sql import Table

_PARTS_OF_A_GAME = {
    "moves": "game, player, number",
    "seats": "game, player",
    "erasures": "game, player",
    "notices": "id",
}


class Erasures(Table):
    def games_of(self, player: int) -> list[tuple[int, int]]:
        sql = """SELECT id, channel FROM games WHERE starter = ? UNION
                 SELECT id, channel FROM seats JOIN games ON id = game WHERE player = ?
                 ORDER BY 1"""
        return self._run(sql, (player, player)).fetchall()

    def ask(self, game_id: int, player: int) -> None:
        sql = "INSERT INTO erasures (game, player) VALUES (?, ?) ON CONFLICT DO NOTHING"
        self._run(sql, (game_id, player))

    def waiting(self, game_id: int) -> list[int]:
        sql = "SELECT player FROM erasures WHERE game = ?"
        return [player for (player,) in self._run(sql, (game_id,)).fetchall()]

    def take(self, game_id: int) -> list[int]:
        sql = "DELETE FROM erasures WHERE game = ? RETURNING player"
        return [player for (player,) in self._run(sql, (game_id,)).fetchall()]

    def unseat(self, game_id: int, player: int, heir: int) -> None:
        self._run("DELETE FROM seats WHERE game = ? AND player = ?", (game_id, player))
        sql = "UPDATE moves SET player = ? WHERE game = ? AND player = ?"
        self._run(sql, (heir, game_id, player))

    def erase_game(self, game_id: int) -> None:
        for table in _PARTS_OF_A_GAME:
            self._run(f"DELETE FROM {table} WHERE game = ?", (game_id,))
        self._run("DELETE FROM games WHERE id = ?", (game_id,))

    def erase_server(self, server: int, before: float, most: int) -> int:
        old = "server = ? AND started_at < ?"
        oldest = f"SELECT id FROM games WHERE {old} ORDER BY started_at, id LIMIT {most:d}"
        # A game's parts go before it, since one event can have a great many.
        steps = [
            *((table, key, f"game IN ({oldest})") for table, key in _PARTS_OF_A_GAME.items()),
            ("games", "id", f"id IN ({oldest})"),
            ("records", "server, player, mode", "server = ? AND played_at < ?"),
        ]
        for table, key, where in steps:
            if erased := self._delete_some(table, key, where, (server, before), most):
                return erased
        erased = self._delete_some(
            "standings", "server, span, player", "server = ?", (server,), most
        )
        return erased or self._run("DELETE FROM servers WHERE id = ?", (server,)).rowcount
