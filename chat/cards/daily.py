"""The daily puzzle as a private message, and its result as a public one."""

from discord import ButtonStyle

from chat.cards.board import Lines, move_lines, range_lines
from chat.cards.card import BLUE, GREEN, RED, Card, embed, name, when
from chat.cards.controls import Button, control_id
from chat.cards.result import MEDALS, trail
from chat.cards.review import square
from game import Hint
from game.play import wording
from game.services.daily import Puzzle
from game.text.typed import count

SQUARES_IN_A_ROW = 10


def puzzle_card(puzzle: Puzzle) -> Card:
    view = puzzle.view
    lines: Lines = move_lines(view) or [None if view.done else wording.opening(view.rules)]
    if view.done:
        lines += [None if view.move else f"**{_verdict(puzzle)}**", _streak(puzzle)]
        button = Button("Share", control_id("share", view.game, 0), ButtonStyle.success)
    else:
        lines += ["", *range_lines(view)]
        button = Button("Guess", control_id("daily", view.game, 0), ButtonStyle.primary)
    if puzzle.moves and (view.done or not view.move):
        lines.append(f"Guesses: {trail(puzzle.moves)}")
    if view.done or not view.move:
        lines += ["", *_standings(puzzle), "", f"The next word comes {when(view.deadline)}."]
        lines.append(f"The last word was **{puzzle.last_word}**." if puzzle.last_word else None)
    colour = (GREEN if _is_solved(puzzle) else RED) if view.done else BLUE
    shown = embed(lines, colour, _title(puzzle), wording.attempts_used(view))
    return Card(shown, [button], private=True)


def share_card(puzzle: Puzzle) -> Card:
    """Squares show skill, not direction: for one who halves, the directions spell out the word."""
    assert puzzle.view.player
    marks = [square(skill) for skill in puzzle.skills[:-1]] + ["🎯" if _is_solved(puzzle) else "💥"]
    rows = (marks[n : n + SQUARES_IN_A_ROW] for n in range(0, len(marks), SQUARES_IN_A_ROW))
    lines = [
        f"{name(puzzle.view.player)}: {_verdict(puzzle)}",
        *map("".join, rows),
        _streak(puzzle) if puzzle.record.puzzle == puzzle.number else None,
    ]
    return Card(embed(lines, GREEN if _is_solved(puzzle) else RED, _title(puzzle), "Play: /daily"))


def _title(puzzle: Puzzle) -> str:
    return f"📅 Daily word {puzzle.number:,}"


def _is_solved(puzzle: Puzzle) -> bool:
    return puzzle.moves[-1].hint is Hint.CORRECT


def _verdict(puzzle: Puzzle) -> str:
    attempts = count(len(puzzle.moves), "attempt")
    return f"Solved in {attempts}" if _is_solved(puzzle) else f"Not solved in {attempts}"


def _streak(puzzle: Puzzle) -> str:
    return f"🔥 Streak: {count(puzzle.record.streak, 'day')} · best {puzzle.record.best_streak:,}"


def _standings(puzzle: Puzzle) -> Lines:
    return [
        f"**Today:** {puzzle.solved:,} of {count(puzzle.view.players, 'player')} solved it",
        *(
            f"{MEDALS[index] if index < len(MEDALS) else '▫️'} "
            + (f"{name(leader.player)} · " if puzzle.view.done else "")
            + count(leader.attempts, "attempt")
            for index, leader in enumerate(puzzle.leaders)
        ),
    ]
