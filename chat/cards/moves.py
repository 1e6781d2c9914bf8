"""Guesses, hints and standings as lines, for any card."""

from collections.abc import Sequence

from chat.cards.card import Lines, bold, marked, name
from game import Hint, Move, Player, View
from game.model import tracks
from game.modes import mode_of, space_of
from game.play import wording
from game.text.messages import Text, joined, msg, plural

BAR_CELLS = 16
MOST_MERGED = 10
# An embed holds 4,096 characters. These two leave room for the rest, at its longest.
TRAIL_LENGTH = 1200
MOST_NAMED = 10
MARKS = {Hint.HIGHER: "↑", Hint.LOWER: "↓", Hint.CORRECT: "✓", Hint.MISS: "✗"}
MEDALS = ("🥇", "🥈", "🥉")
_ARROWS = {Hint.HIGHER: "⬆️", Hint.LOWER: "⬇️"}
_UNLISTED = msg("The word is not in Hunch's dictionary, so any letters are a guess.")


def move_lines(view: View) -> Lines:
    if view.move is None or view.player is None:
        return []
    lines: Lines = [
        msg("{player} guessed **{guess}**", player=name(view.player), guess=view.move.guess)
    ]
    if hint := wording.hint(view.rules, view.move):
        lines.append(marked(_ARROWS[view.move.hint], bold(hint)))
    elif view.closed is None:
        lines.append(marked("❌", bold(msg("That is not it."))))
    if view.closed:
        mark = "🎉" if view.closed.finder else "💥"
        lines.append(marked(mark, bold(wording.verdict(view.rules, view.closed))))
    return lines


def merged_lines(earlier: Sequence[View]) -> Lines:
    hidden = len(earlier) - MOST_MERGED
    before = plural("{count} earlier guess, then:", "{count} earlier guesses, then:", count=hidden)
    return [
        before if hidden > 0 else None,
        *(
            joined(" ", [name(view.player), view.move.guess, MARKS[view.move.hint]])
            for view in earlier[-MOST_MERGED:]
            if view.player and view.move
        ),
    ]


def range_lines(view: View) -> Lines:
    """What is still possible, in words and as a bar."""
    space, cells = space_of(view.rules), ["▱"] * BAR_CELLS
    doubted = mode_of(view.rules).doubted(view.track, space)
    for mark, runs in (("◈", doubted), ("▰", [tracks.possible(view.track, space)])):
        for run in filter(None, runs):
            start = run.start * BAR_CELLS // space.size
            stop = -(-run.stop * BAR_CELLS // space.size)
            cells[start:stop] = mark * (stop - start)
    return [_UNLISTED if view.unlisted else None, wording.possibilities(view), "".join(cells)]


def trail(moves: Sequence[Move], limit: int = TRAIL_LENGTH) -> str:
    """The guesses in order; the latest ones, if they do not all fit."""
    text = " · ".join(f"{move.guess}\u00a0{MARKS[move.hint]}" for move in moves)
    return text if len(text) <= limit else "… · " + text[-limit:].partition(" · ")[2]


def medal(index: int) -> str:
    return MEDALS[index] if index < len(MEDALS) else "▫️"


def wins(winner: Player) -> Text:
    return marked("🏆", msg("{player} wins!", player=name(winner)))


def the_rest(players: int) -> Text | None:
    return msg("and {more} more", more=players - MOST_NAMED) if players > MOST_NAMED else None


def attempts_each(view: View) -> Text:
    each = plural("{count} attempt for each player", "{count} attempts for each player")
    return each(count=view.rules.attempts)
