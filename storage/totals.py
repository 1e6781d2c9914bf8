"""Stats and leaderboards.

A leaderboard reads one server's rows of one span, which lie together. An index for each measure
would tax every game, and a rank would still have to count the rows above it.
"""

from collections.abc import Mapping
from typing import Any

from game.model import Player
from game.tally import Entry, Ladder, Measure, Span, Standing, Tally
from storage.codec import Codec
from storage.sql import Table

_TALLY = Codec(Tally)
_COUNTS = ("games", "wins", "streak", "best_streak", "skill", "graded")
_COLUMNS = ("name", "period", *_COUNTS)
_SAVE_STANDINGS = f"""
    INSERT INTO standings (server, span, player, {", ".join(_COLUMNS)})
    VALUES {", ".join([f"(?, ?, ?{', ?' * len(_COLUMNS)})"] * len(Span))}
    ON CONFLICT (server, span, player)
    DO UPDATE SET {", ".join(f"{column} = excluded.{column}" for column in _COLUMNS)}"""
_OF_PLAYER = "server = ? AND span IN ('day', 'week', 'month', 'all') AND player = ?"
_VALUES = {
    Measure.WINS: "wins",
    Measure.SKILL: "CAST(skill AS DOUBLE PRECISION) / NULLIF(graded, 0)",
    Measure.STREAK: "best_streak",
}


def _rows(ladder: Ladder) -> tuple[str, tuple[Any, ...]]:
    """The entries of a leaderboard, as the end of a query, and its parameters."""
    by_skill = ladder.measure is Measure.SKILL
    column, least = ("graded", ladder.fewest_graded) if by_skill else ("wins", 1)
    sql = f"FROM standings WHERE server = ? AND span = ? AND period >= ? AND {column} >= ?"
    return sql, (ladder.server, ladder.span.value, ladder.period, least)


class Totals(Table):
    def lock(self, server: int) -> None:
        """SQLite has one writer, so there is nobody to keep out."""

    def record(self, server: int, player: int, mode: str) -> Tally:
        sql = "SELECT tally FROM records WHERE server = ? AND player = ? AND mode = ?"
        row = self._run(sql, (server, player, mode)).fetchone()
        return _TALLY.load(row[0]) if row else Tally()

    def records(self, server: int, player: int) -> dict[str, Tally]:
        sql = "SELECT mode, tally FROM records WHERE server = ? AND player = ?"
        rows = self._run(sql, (server, player)).fetchall()
        return {mode: _TALLY.load(tally) for mode, tally in rows}

    def save_record(self, server: int, player: int, mode: str, tally: Tally, now: float) -> None:
        sql = """INSERT INTO records (server, player, mode, played_at, tally)
                 VALUES (?, ?, ?, ?, ?) ON CONFLICT (server, player, mode)
                 DO UPDATE SET played_at = excluded.played_at, tally = excluded.tally"""
        self._run(sql, (server, player, mode, now, _TALLY.dump(tally)))

    def standings(self, server: int, player: int) -> dict[Span, Standing]:
        sql = f"SELECT span, period, {', '.join(_COUNTS)} FROM standings WHERE {_OF_PLAYER}"
        rows = self._run(sql, (server, player)).fetchall()
        return {Span(span): Standing(period, Tally(*counts)) for span, period, *counts in rows}

    def save_standings(self, server: int, player: Player, new: Mapping[Span, Standing]) -> None:
        values: list[Any] = []
        for span, standing in new.items():
            values += server, span.value, player.id, player.name, standing.period
            values += (getattr(standing.tally, column) for column in _COUNTS)
        self._run(_SAVE_STANDINGS, values)

    def entries(self, ladder: Ladder, skip: int, most: int) -> list[Entry]:
        return self._entries(ladder, "ORDER BY 3 DESC, games, player LIMIT ? OFFSET ?", most, skip)

    def entry(self, ladder: Ladder, player: int) -> Entry | None:
        return next(iter(self._entries(ladder, "AND player = ?", player)), None)

    def count(self, ladder: Ladder, first: float, second: float) -> tuple[int, int, int]:
        rows, values = _rows(ladder)
        above = f"COUNT(*) FILTER (WHERE {_VALUES[ladder.measure]} > ?)"
        sql = f"SELECT COUNT(*), {above}, {above} {rows}"
        total, above_first, above_second = self._run(sql, (first, second, *values)).fetchone()
        return total, above_first, above_second

    def reset(self, server: int, most: int) -> int:
        where = "server = ? AND span IN ('week', 'month', 'all')"
        return self._delete_some("standings", "server, span, player", where, (server,), most)

    def servers_of(self, player: int) -> list[int]:
        sql = "SELECT DISTINCT server FROM records WHERE player = ?"
        return [server for (server,) in self._run(sql, (player,)).fetchall()]

    def erase(self, server: int, player: int) -> None:
        self._run(f"DELETE FROM standings WHERE {_OF_PLAYER}", (server, player))
        self._run("DELETE FROM records WHERE server = ? AND player = ?", (server, player))

    def _entries(self, ladder: Ladder, ending: str, *more: int) -> list[Entry]:
        rows, values = _rows(ladder)
        sql = f"SELECT player, name, {_VALUES[ladder.measure]}, games {rows} {ending}"
        found = self._run(sql, (*values, *more)).fetchall()
        return [Entry(Player(player, name), value, games) for player, name, value, games in found]
