"""A game as a card: the move, what came of it, and then the board or the result.

As it stands this suits any format. Each format's own card overrides what differs.
"""

from collections.abc import Sequence

from discord import ButtonStyle

from chat.cards.card import BLUE, GREEN, GREY, RED, Card, Lines, bold, marked, name
from chat.cards.controls import Button, control_id
from chat.cards.moves import TRAIL_LENGTH, merged_lines, move_lines, range_lines, trail
from game import Ending, Result, View
from game.modes import mode_of
from game.play import wording
from game.play.grading import has_review
from game.text.messages import Text, joined, msg

GUESS, GIVE_UP = msg("Guess"), msg("Give up")


class Board:
    def __init__(self, view: View) -> None:
        self.view = view

    def card(self, earlier: Sequence[View] = ()) -> Card:
        """`earlier` are moves that have had no message of their own."""
        view, result = self.view, self.view.result
        card = Card(
            merged_lines(earlier) + move_lines(view),
            title=None if view.move else self.title(),
            private=view.private,
            view=view,
        )
        if result is None:
            lines = [*card.lines, *self._board_lines()]
            return card._replace(
                lines=lines, colour=BLUE, footer=self.footer(), buttons=self.buttons()
            )
        colour = GREEN if result.winner else RED if result.ending is Ending.PLAYED_OUT else GREY
        lines = [*card.lines, *self._result_lines(result)]
        return card._replace(lines=lines, colour=colour, buttons=self.result_buttons(result))

    # While it is open

    def title(self) -> Text:
        return mode_of(self.view.rules).title

    def introduction(self) -> Lines:
        chose = msg("{host} chose the secret.", host=name(self.view.starter))
        return [chose if self.view.seal else None]

    def takes_guesses(self) -> bool:
        return not self.view.done

    def status(self) -> Lines:
        return []

    def footer(self) -> Text:
        return wording.attempts_used(self.view)

    def buttons(self) -> list[Button]:
        guess = [self.button(GUESS, "guess", ButtonStyle.primary)] if self.takes_guesses() else []
        return [*guess, self.button(GIVE_UP, "giveup")]

    def button(
        self, label: Text, action: str, style: ButtonStyle = ButtonStyle.secondary
    ) -> Button:
        return Button(label, control_id(action, self.view.game, self.view.track.round), style)

    # Once it has ended

    def ending(self, result: Result) -> Text:
        return wording.ending(self.view, result)

    def summary(self, result: Result) -> Lines:
        view = self.view
        if (summary := wording.series_summary(view)) is None:
            guesses = msg("Guesses: {guesses}", guesses=trail(result.moves))
            return [guesses if result.moves else None, *self.credit(result)]
        lines: Lines = [bold(summary)]
        finders = {closed.number: closed.finder for closed in view.rounds}
        for number, secret in enumerate(result.secrets):
            moves = [move for move in result.moves if move.round == number]
            guesses = msg(
                "Game {number}, **{secret}**: {guesses}", number=number + 1, secret=secret
            )
            shown = trail(moves, TRAIL_LENGTH // len(result.secrets)) or msg("no guesses")
            finder = finders.get(number) if view.players > 1 else None
            lines.append(joined(" ", [guesses(guesses=shown), name(finder) if finder else None]))
        return lines + self.credit(result)

    def credit(self, result: Result) -> Lines:
        if result.winner and not self.view.move:
            return [msg("Found by {player}", player=name(result.winner))]
        return []

    def result_buttons(self, result: Result) -> list[Button]:
        again = self.button(msg("Play again"), "again", ButtonStyle.success)
        reviewed = result.moves and has_review(self.view.rules)
        return [again, self.button(msg("Review"), "review")] if reviewed else [again]

    def _board_lines(self) -> Lines:
        view = self.view
        lines: Lines = (
            [""] if view.move else [wording.opening(view.rules), *self.introduction(), ""]
        )
        if self.takes_guesses():
            if (view.move is None or view.closed) and (opening := wording.round_opening(view)):
                lines.append(bold(opening))
            lines += range_lines(view)
        lines += self.status()
        if view.move is None and self.takes_guesses():
            lines += ["", msg("Type `/guess` or press **Guess**.")]
        if view.seal and (view.move is None or view.seal_pending):
            lines.append(seal_line(view))
        return lines

    def _result_lines(self, result: Result) -> Lines:
        afterword = wording.afterword(self.view, result)
        lines = [
            None if self.view.closed else bold(self.ending(result)),
            marked("🤥", afterword) if afterword else None,
            "",
            *self.summary(result),
        ]
        if result.proof:
            proof = msg("It is the SHA-256 of `{proof}`", proof=result.proof)
            lines += ["", seal_line(self.view), proof]
        return lines


def seal_line(view: View) -> Text:
    return msg("Seal: `{seal}`", seal=view.seal)
