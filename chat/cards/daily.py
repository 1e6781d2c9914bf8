"""The daily puzzle as a private card, and its result as a public one."""

from discord import ButtonStyle

from chat.cards.board import GUESS
from chat.cards.card import BLUE, GREEN, RED, Card, Lines, bold, marked, name, when
from chat.cards.controls import Button, control_id
from chat.cards.moves import medal, move_lines, range_lines, trail
from chat.cards.review import square
from game import Hint
from game.play import wording
from game.services.daily import Puzzle
from game.text.messages import Text, joined, msg, plural

SQUARES_IN_A_ROW = 10


def puzzle_card(puzzle: Puzzle) -> Card:
    view = puzzle.view
    lines: Lines = move_lines(view) or [None if view.done else wording.opening(view.rules)]
    if view.done:
        lines += [None if view.move else bold(_verdict(puzzle)), _streak(puzzle)]
        button = Button(msg("Share"), control_id("share", view.game, 0), ButtonStyle.success)
    else:
        lines += ["", *range_lines(view)]
        button = Button(GUESS, control_id("daily", view.game, 0), ButtonStyle.primary)
    if puzzle.moves and (view.done or not view.move):
        lines.append(msg("Guesses: {guesses}", guesses=trail(puzzle.moves)))
    if view.done or not view.move:
        lines += ["", *_standings(puzzle), ""]
        lines.append(msg("The next word comes {when}.", when=when(view.deadline)))
        if puzzle.last_word:
            lines.append(msg("The last word was **{word}**.", word=puzzle.last_word))
    colour = (GREEN if _is_solved(puzzle) else RED) if view.done else BLUE
    return Card(lines, colour, _title(puzzle), wording.attempts_used(view), [button], private=True)


def share_card(puzzle: Puzzle) -> Card:
    """Squares show skill, not direction: for one who halves, the directions spell out the word."""
    assert puzzle.view.player
    marks = [square(skill) for skill in puzzle.skills[:-1]] + ["🎯" if _is_solved(puzzle) else "💥"]
    rows = (marks[n : n + SQUARES_IN_A_ROW] for n in range(0, len(marks), SQUARES_IN_A_ROW))
    lines = [
        joined(": ", [name(puzzle.view.player), _verdict(puzzle)]),
        *map("".join, rows),
        _streak(puzzle) if puzzle.record.puzzle == puzzle.number else None,
    ]
    return Card(lines, GREEN if _is_solved(puzzle) else RED, _title(puzzle), msg("Play: /daily"))


def _title(puzzle: Puzzle) -> Text:
    return marked("📅", msg("Daily word {number}", number=puzzle.number))


def _is_solved(puzzle: Puzzle) -> bool:
    return puzzle.moves[-1].hint is Hint.CORRECT


def _verdict(puzzle: Puzzle) -> Text:
    solved = plural("Solved in {count} attempt", "Solved in {count} attempts")
    lost = plural("Not solved in {count} attempt", "Not solved in {count} attempts")
    return (solved if _is_solved(puzzle) else lost)(count=len(puzzle.moves))


def _streak(puzzle: Puzzle) -> Text:
    streak = plural("Streak: {count} day · best {best}", "Streak: {count} days · best {best}")
    return marked("🔥", streak(count=puzzle.record.streak, best=puzzle.record.best_streak))


def _standings(puzzle: Puzzle) -> Lines:
    today = plural(
        "**Today:** {solved} of {count} player solved it",
        "**Today:** {solved} of {count} players solved it",
    )
    lines: Lines = [today(solved=puzzle.solved, count=puzzle.view.players)]
    for index, leader in enumerate(puzzle.leaders):
        who = name(leader.player) if puzzle.view.done else None
        lines.append(marked(medal(index), joined(" · ", [who, wording.attempts(leader.attempts)])))
    return lines
