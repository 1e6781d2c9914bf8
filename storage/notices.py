"""What the bot owes channels."""

from game.model import Place
from game.store import Errand, Notice, Share
from storage.sql import Table, in_share


class Notices(Table):
    def add(
        self, game_id: int, place: Place, errand: Errand, due: float | None, held_until: float = 0
    ) -> Notice:
        # A new id, so that a delivery of the old notice that is under way cannot remove this one.
        self._run("DELETE FROM notices WHERE game = ? AND errand = ?", (game_id, errand.value))
        sql = """INSERT INTO notices (game, errand, channel, server, due, held_until, tries)
                 VALUES (?, ?, ?, ?, ?, ?, 0) RETURNING id"""
        row = game_id, errand.value, place.channel, place.server, due, held_until
        return Notice(self._run(sql, row).fetchall()[0][0], game_id, errand, tries=0)

    def keep(self, game_id: int, place: Place, errand: Errand, due: float) -> None:
        sql = """INSERT INTO notices (game, errand, channel, server, due, held_until, tries)
                 VALUES (?, ?, ?, ?, ?, 0, 0) ON CONFLICT DO NOTHING"""
        self._run(sql, (game_id, errand.value, place.channel, place.server, due))

    def due(self, now: float, most: int, share: Share) -> list[tuple[int, int]]:
        sql = f"""SELECT id, channel FROM notices
                  WHERE due <= ? AND held_until <= ? AND {in_share(share)}
                  ORDER BY due, id LIMIT ?"""
        return self._run(sql, (now, now, most)).fetchall()

    def is_due(self, game_id: int) -> bool:
        sql = "SELECT 1 FROM notices WHERE game = ? AND due IS NOT NULL LIMIT 1"
        return self._run(sql, (game_id,)).fetchone() is not None

    def waiting_in(self, channel: int, now: float) -> list[int]:
        # A user install allows five follow-ups, and the answer itself needs one.
        sql = """SELECT id FROM notices WHERE channel = ? AND held_until <= ?
                 AND errand IN ('news', 'warning') ORDER BY id LIMIT 3"""
        return [notice_id for (notice_id,) in self._run(sql, (channel, now)).fetchall()]

    def hold(self, notice_id: int, now: float, until: float) -> Notice | None:
        sql = """UPDATE notices SET held_until = ?, tries = tries + 1
                 WHERE id = ? AND held_until <= ? RETURNING game, errand, tries"""
        for game_id, errand, tries in self._run(sql, (until, notice_id, now)).fetchall():
            return Notice(notice_id, game_id, Errand(errand), tries)
        return None

    def release(self, notice_id: int, due: float | None) -> None:
        self._run("UPDATE notices SET due = ?, held_until = 0 WHERE id = ?", (due, notice_id))

    def remove(self, notice_id: int) -> None:
        self._run("DELETE FROM notices WHERE id = ?", (notice_id,))
