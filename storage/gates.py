"""Turns that several processes take."""

from storage.sql import Table


class Gates(Table):
    def book(self, name: str, now: float, pause: float) -> float:
        row = self._run("SELECT opens_at FROM gates WHERE name = ?", (name,)).fetchone()
        turn = max(float(row[0]), now) if row else now
        sql = """INSERT INTO gates (name, opens_at) VALUES (?, ?)
                 ON CONFLICT (name) DO UPDATE SET opens_at = excluded.opens_at"""
        self._run(sql, (name, turn + pause))
        return turn
