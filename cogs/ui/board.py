"""A view as a message: the move, what came of it, and then the board or the result."""

from discord import ButtonStyle

from cogs.ui.card import BLUE, GREEN, GREY, RED, Card, embed, name, note
from cogs.ui.controls import Button, control_id
from cogs.ui.result import result_lines
from game import Ending, Hint, Outcome, View, tracks, wording
from game.modes import mode_of, space_of

BAR_CELLS = 16
_ARROWS = {Hint.HIGHER: "⬆️", Hint.LOWER: "⬇️"}


def outcome_cards(outcome: Outcome) -> list[Card]:
    cards = [view_card(view) for view in outcome.views]
    return [*cards, note(outcome.refusal)] if outcome.refusal else cards


def view_card(view: View) -> Card:
    title = None if view.move else mode_of(view.rules).title
    lines = _move_lines(view)
    if view.result:
        shown = embed(lines + result_lines(view, view.result), _colour(view), title)
    else:
        shown = embed(lines + _board_lines(view), BLUE, title, wording.attempts_used(view))
    return Card(shown, _buttons(view), private=view.private, view=view)


def _move_lines(view: View) -> list[str | None]:
    if view.move is None or view.player is None:
        return []
    lines: list[str | None] = [f"{name(view.player)} guessed **{view.move.guess}**"]
    if hint := wording.hint(view.rules, view.move):
        lines.append(f"{_ARROWS[view.move.hint]} **{hint}**")
    if view.closed:
        mark = "🎉" if view.closed.finder else "💥"
        lines.append(f"{mark} **{wording.verdict(view.rules, view.closed)}**")
    return lines


def _board_lines(view: View) -> list[str | None]:
    lines: list[str | None] = [""]
    if view.move is None:
        lines = [wording.opening(view.rules), ""]
    if (view.move is None or view.closed) and (opening := wording.round_opening(view)):
        lines.append(f"**{opening}**")
    lines += [wording.possibilities(view), _bar(view)]
    if view.move is None:
        lines += ["", "Type `/guess` or press **Guess**."]
    return lines


def _bar(view: View) -> str:
    space = space_of(view.rules)
    left = tracks.possible(view.track, space)
    start = left.start * BAR_CELLS // space.size
    stop = -(-left.stop * BAR_CELLS // space.size)
    return "▱" * start + "▰" * (stop - start) + "▱" * (BAR_CELLS - stop)


def _colour(view: View) -> int:
    assert view.result
    if view.result.winner:
        return GREEN
    return RED if view.result.ending is Ending.PLAYED_OUT else GREY


def _buttons(view: View) -> list[Button]:
    def button(label: str, action: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(label, control_id(action, view.game, view.track.round), style)

    if view.result:
        return [button("Play again", "again", ButtonStyle.success)]
    return [button("Guess", "guess", ButtonStyle.primary), button("Give up", "giveup")]
