"""A party's points as a CSV file, for its host."""

import csv
import io

from chat.cards.card import Card, File
from game.services.review import PartyTable
from game.text.messages import Language, Text, msg

_PARTS = (msg("Round {number} points"), msg("Round {number} attempts"), msg("Round {number} skill"))


def table_card(table: PartyTable, language: Language) -> Card:
    header: list[Text] = [msg("Place"), msg("Player"), msg("Points"), msg("Attempts")]
    header += [part(number=n + 1) for n in range(len(table.rounds)) for part in _PARTS]
    # Where the comma is the decimal mark, Excel splits at semicolons.
    writer = csv.writer(text := io.StringIO(), delimiter=";" if language.decimal == "," else ",")
    writer.writerow(map(language.say, header))
    for place, seat in enumerate(table.seats, start=1):
        row: list[object] = [place, _inert(seat.player.name), seat.points, seat.attempts]
        for seats in table.rounds:
            if (own := seats.get(seat.player.id)) and own.attempts:
                row += own.points, own.attempts, round(own.skill / own.graded) if own.graded else ""
            else:
                row += "", "", ""
        writer.writerow(row)
    # Without the byte order mark, Excel misreads every accent.
    file = File("party.csv", text.getvalue().encode("utf-8-sig"))
    return Card(
        [msg("Every player's points, attempts and skill, by round.")], files=[file], private=True
    )


def _inert(name: str) -> str:
    """A spreadsheet would run a cell that starts like a formula, even one after a semicolon."""
    name = " ".join(name.replace(";", ",").split())
    return f"'{name}" if name.startswith(("=", "+", "-", "@", "＝", "＋", "－", "＠")) else name
