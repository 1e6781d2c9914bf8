"""The lines that sum up a game that has ended."""

from collections.abc import Sequence

from chat.cards import event
from chat.cards.card import name
from game import Format, Hint, View
from game.model import tracks
from game.model.values import Move
from game.modes.base import mode_of, space_of
from game.play import wording
from game.play.views import Result
from game.text.typed import count

# An embed holds 4,096 characters. These two leave room for the rest, at its longest.
TRAIL_LENGTH = 1200
MOST_NAMED = 10
MARKS = {Hint.HIGHER: "↑", Hint.LOWER: "↓", Hint.CORRECT: "✓", Hint.MISS: "✗"}
MEDALS = ("🥇", "🥈", "🥉")


def result_lines(view: View, result: Result) -> list[str | None]:
    lie = wording.the_lie(view, result)
    lines = [
        None if view.closed else f"**{wording.ending(view, result)}**",
        lie and f"🤥 {lie}",
        "",
    ]
    if view.rules.event:
        lines += event.winner_lines(view, view.rules.event, result)
    elif view.rules.format is Format.RACE:
        lines += _race_lines(view, result)
    else:
        lines += _guess_lines(view, result) + _credit_lines(view, result)
    if result.proof:
        lines += ["", f"Seal: `{view.seal}`", f"It is the SHA-256 of `{result.proof}`"]
    return lines


def _guess_lines(view: View, result: Result) -> list[str | None]:
    if (summary := wording.series_summary(view)) is None:
        return [f"Guesses: {trail(result.moves)}" if result.moves else None]
    lines: list[str | None] = [f"**{summary}**"]
    finders = {closed.number: closed.finder for closed in view.rounds}
    for number, secret in enumerate(result.secrets):
        moves = [move for move in result.moves if move.round == number]
        guesses = trail(moves, TRAIL_LENGTH // len(result.secrets)) or "no guesses"
        finder = finders.get(number) if view.players > 1 else None
        lines.append(f"Game {number + 1}, **{secret}**: {guesses} {name(finder) if finder else ''}")
    return lines


def _credit_lines(view: View, result: Result) -> list[str | None]:
    if view.rules.format is Format.TURNS:
        return [f"🏆 {name(result.winner)} wins!" if result.winner else None]
    if view.players < 2:
        return [f"Found by {name(result.winner)}" if result.winner and not view.move else None]
    shares = tracks.narrowing(result.moves, space_of(view.rules), mode_of(view.rules).lies)
    seats = sorted(result.standings, key=lambda seat: -shares[seat.player.id])
    return [
        f"🏆 Found by {name(result.winner)}" if result.winner and view.rules.rounds == 1 else None,
        "Who narrowed it down:",
        *(f"{shares[seat.player.id]:.0%} {name(seat.player)}" for seat in seats[:MOST_NAMED]),
        _the_rest(len(seats)),
    ]


def _race_lines(view: View, result: Result) -> list[str | None]:
    lines = [f"🏆 {name(result.winner)} wins!" if result.winner else "There is no winner."]
    for index, seat in enumerate(result.standings[:MOST_NAMED]):
        medal = MEDALS[index] if index < len(MEDALS) and seat.found and result.winner else "▫️"
        found = f"{seat.found} found" if view.rules.rounds > 1 else "found it"
        lines.append(
            f"{medal} {name(seat.player)}: {found if seat.found else 'not found'} "
            f"in {count(seat.attempts, 'attempt')}"
        )
    best = [move for move in result.moves if result.winner and move.player == result.winner.id]
    return [
        *lines,
        _the_rest(view.players),
        f"Winning guesses: {trail(best)}" if best else None,
    ]


def _the_rest(players: int) -> str | None:
    return f"and {players - MOST_NAMED:,} more" if players > MOST_NAMED else None


def trail(moves: Sequence[Move], limit: int = TRAIL_LENGTH) -> str:
    """The guesses in order; the latest ones, if they do not all fit."""
    text = " · ".join(f"{move.guess}\u00a0{MARKS[move.hint]}" for move in moves)
    return text if len(text) <= limit else "… · " + text[-limit:].partition(" · ")[2]
