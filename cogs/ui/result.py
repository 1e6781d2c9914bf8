"""The lines that sum up a game that has ended."""

from collections.abc import Sequence

from game import Ending, Hint, View, wording
from game.model import Move
from game.views import Result

# An embed holds 4,096 characters, and a series has up to four trails.
TRAIL_LENGTH = 2400
_MARKS = {Hint.HIGHER: "↑", Hint.LOWER: "↓", Hint.CORRECT: "✓", Hint.MISS: "✗"}


def result_lines(view: View, result: Result) -> list[str | None]:
    lines: list[str | None] = []
    if result.ending is not Ending.PLAYED_OUT:
        lines.append(f"**{wording.cut_short(view.rules, result)}**")
    elif view.closed is None:
        lines.append(f"**{wording.verdict(view.rules, view.rounds[-1])}**")
    lines.append("")
    if (summary := wording.series_summary(view)) is None:
        return [*lines, f"Guesses: {trail(result.moves)}" if result.moves else None]
    lines.append(f"**{summary}**")
    for number, secret in enumerate(result.secrets):
        moves = [move for move in result.moves if move.round == number]
        guesses = trail(moves, TRAIL_LENGTH // len(result.secrets)) or "no guesses"
        lines.append(f"Game {number + 1}, **{secret}**: {guesses}")
    return lines


def trail(moves: Sequence[Move], limit: int = TRAIL_LENGTH) -> str:
    """The guesses in order; the latest ones, if they do not all fit."""
    text = " · ".join(f"{move.guess}\u00a0{_MARKS[move.hint]}" for move in moves)
    return text if len(text) <= limit else "… · " + text[-limit:].partition(" · ")[2]
