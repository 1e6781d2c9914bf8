"""A view as a message: the move, what came of it, and then the board or the result."""

from collections.abc import Sequence

from discord import ButtonStyle

from chat.cards import event
from chat.cards.card import BLUE, GREEN, GREY, RED, Card, embed, name, when
from chat.cards.controls import Button, control_id
from chat.cards.result import MARKS, result_lines
from game import Ending, Format, Hint, View
from game.formats.turns import MOST_PLAYERS, attempts_left, is_dropped
from game.model import tracks
from game.modes.base import mode_of, space_of
from game.play import wording
from game.play.grading import has_review
from game.services.store import Errand
from game.text.typed import count

BAR_CELLS = 16
MOST_MERGED = 10
_ARROWS = {Hint.HIGHER: "⬆️", Hint.LOWER: "⬇️"}

Lines = list[str | None]


def view_card(view: View, earlier: Sequence[View] = ()) -> Card:
    """`earlier` are moves that have had no message of their own."""
    errand = view.notice.errand if view.notice else None
    if errand is Errand.WARNING:
        return event.role_warning(view)
    if errand is Errand.BOARD and view.result:
        return event.closed_board(view)
    title = event.TITLE if view.rules.event else mode_of(view.rules).title
    lines = _merged_lines(earlier) + move_lines(view)
    if view.result is None:
        shown = embed(lines + _board_lines(view), BLUE, None if view.move else title, _footer(view))
        return Card(shown, _buttons(view), private=view.private, view=view)
    shown = embed(
        lines + result_lines(view, view.result), _colour(view), None if view.move else title
    )
    ping = view.result.winner if view.rules.event and not view.private else None
    return Card(shown, _buttons(view), private=view.private, ping=ping, view=view)


def _merged_lines(earlier: Sequence[View]) -> Lines:
    hidden = len(earlier) - MOST_MERGED
    return [
        f"{count(hidden, 'earlier guess', 'earlier guesses')}, then:" if hidden > 0 else None,
        *(
            f"{name(view.player)} {view.move.guess} {MARKS[view.move.hint]}"
            for view in earlier[-MOST_MERGED:]
            if view.player and view.move
        ),
    ]


def move_lines(view: View) -> Lines:
    if view.move is None or view.player is None:
        return []
    lines: Lines = [f"{name(view.player)} guessed **{view.move.guess}**"]
    if hint := wording.hint(view.rules, view.move):
        lines.append(f"{_ARROWS[view.move.hint]} **{hint}**")
    elif view.closed is None:
        lines.append("❌ **That is not it.**")
    if view.closed:
        mark = "🎉" if view.closed.finder else "💥"
        lines.append(f"{mark} **{wording.verdict(view.rules, view.closed)}**")
    return lines


def _board_lines(view: View) -> Lines:
    lines: Lines = [""] if view.move else [*_introduction(view), ""]
    lines += [
        f"⏰ Game {closed.number + 1} ran out of time. It was **{closed.secret}**."
        for closed in view.rounds
        if closed.timed_out
    ]
    if view.done and view.move is None:
        lines.append("You are done. The result comes at the end.")
    if not (view.done or _is_lobby(view)):
        if (view.move is None or view.closed) and (opening := wording.round_opening(view)):
            lines.append(f"**{opening}**")
        lines += range_lines(view)
    if view.rules.format is Format.TURNS:
        lines += ["", *_table_lines(view)]
    elif view.rules.format is Format.RACE:
        tally = f"{view.finished} of {view.players} finished · " if view.players else ""
        lines.append(f"{tally}Ends {when(view.deadline)}")
    elif view.rules.event and view.move is None:
        lines.append(f"{event.tally(view)} · Ends {when(view.deadline)}")
    if view.move is None and not (view.done or _is_lobby(view)):
        lines += ["", "Type `/guess` or press **Guess**."]
    if view.seal and (view.move is None or (view.rules.event and not view.board)):
        lines.append(f"Seal: `{view.seal}`")
    return lines


def _introduction(view: View) -> Lines:
    lines: Lines = [wording.opening(view.rules)]
    if view.rules.event:
        return lines + event.terms_lines(view, view.rules.event)
    if view.seal:
        lines.append(f"{name(view.starter)} chose the secret.")
    if view.rules.format is Format.SOLO:
        lines.append(f"Only {name(view.starter)} guesses.")
    elif view.rules.format is Format.RACE:
        lines.append("🏁 **A race:** guess to join. Hints are private; the fewest attempts win.")
    return lines


def _table_lines(view: View) -> Lines:
    if view.turn is None:
        players = ", ".join(name(chair.player) for chair in view.chairs) or "nobody yet"
        return [
            f"At the table ({len(view.chairs)} of {MOST_PLAYERS}): {players}",
            f"Press **Join**. Then {name(view.starter)} presses **Start**.",
        ]
    lines: Lines = []
    if view.skipped is not None:
        lines.append(f"⏰ {name(view.chairs[view.skipped].player)} missed a turn.")
    for index, chair in enumerate(view.chairs):
        left = f"{count(attempts_left(chair, view.rules.attempts), 'attempt')} left"
        line = f"{name(chair.player)}: {'dropped' if is_dropped(chair) else left}"
        lines.append(f"▶️ {line}; turn ends {when(view.deadline)}" if index == view.turn else line)
    return lines


def _is_lobby(view: View) -> bool:
    return view.rules.format is Format.TURNS and view.turn is None


def _footer(view: View) -> str:
    if view.rules.format is Format.TURNS or (
        view.player is None and view.rules.format in (Format.RACE, Format.EVENT)
    ):
        return f"{count(view.rules.attempts, 'attempt')} for each player"
    return wording.attempts_used(view)


def range_lines(view: View) -> Lines:
    """What is still possible, in words and as a bar."""
    space, cells = space_of(view.rules), ["▱"] * BAR_CELLS
    doubted = tracks.possible_after_a_lie(view.track, space) if mode_of(view.rules).lies else []
    for mark, runs in (("◈", doubted), ("▰", [tracks.possible(view.track, space)])):
        for run in filter(None, runs):
            start, stop = (
                run.start * BAR_CELLS // space.size,
                -(-run.stop * BAR_CELLS // space.size),
            )
            cells[start:stop] = mark * (stop - start)
    unlisted = "The word is not in Hunch's dictionary, so any letters are a guess."
    return [unlisted if view.unlisted else None, wording.possibilities(view), "".join(cells)]


def _colour(view: View) -> int:
    assert view.result
    if view.result.winner:
        return GREEN
    return RED if view.result.ending is Ending.PLAYED_OUT else GREY


def _buttons(view: View) -> list[Button]:
    def button(label: str, action: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(label, control_id(action, view.game, view.track.round), style)

    if view.result:
        again = [] if view.rules.event else [button("Play again", "again", ButtonStyle.success)]
        reviewed = view.result.moves and has_review(view.rules)
        return [*again, button("Review", "review")] if reviewed else again
    if _is_lobby(view):
        buttons = [
            button("Join", "join", ButtonStyle.primary),
            button("Start", "start", ButtonStyle.success),
        ]
    else:
        buttons = [] if view.done else [button("Guess", "guess", ButtonStyle.primary)]
    if view.rules.format is Format.RACE:
        buttons.append(button("Finish", "finish", ButtonStyle.success))
        if view.private and (view.done or view.track.round or view.attempts):
            return buttons if view.done else [*buttons, button("Give up", "concede")]
    return buttons if view.rules.event else [*buttons, button("Give up", "giveup")]
