"""`hunch play`: the same core and wording as in Discord, on a database in memory."""

import asyncio
from collections.abc import Mapping, Sequence
from pathlib import Path
from secrets import randbelow
from textwrap import indent

from cli.errors import Fatal
from cli.program import program
from game import Place, Player, Refusal, Registry, Request, Source, View, make_rules
from game.model.values import Rules
from game.modes.base import LETTER_SERIES, MODES, MOST_ATTEMPTS, mode_of
from game.modes.letters_file import read_letters
from game.play import wording
from game.play.grading import has_review
from game.play.rules import Draw
from game.services.review import Review, review_of
from game.text.numbers import read_number
from game.text.typed import tidy
from storage import IN_MEMORY, open_store

MENU = {
    "char": "char: find a hidden letter",
    "number": "number: find a number from 1 to 100",
    "letters": "letters: find a series of letters",
    "word": "word: find a word, by its place in the alphabet",
    "liar": "liar: find a number, though one hint may be a lie",
}
_PROMPTS = {
    "char": "Attempt: {attempt} | Enter your char guess: ",
    "number": "Guess a Number Between {low} and {high}: ",
}
_YOU = Request(Place(channel=1), Player(1, "You"))


def play(mode: str | None = None, secrets: Path | None = None, draw: Draw = randbelow) -> None:
    """Play until done. End of input and Ctrl-C are left to the caller."""
    if secrets and mode not in (None, "letters"):
        raise Fatal(f"--secrets is for the letters game: {program()} play letters --secrets FILE")
    mode = mode or ("letters" if secrets else choose(MENU))
    # The loop runs only during a move, so that Ctrl-C at a prompt takes effect at once.
    with asyncio.Runner() as runner:
        store = open_store(IN_MEMORY)
        # A clock that stands still: nobody is waiting for this channel, so nothing expires.
        registry = Registry(store, clock=lambda: 0.0, draw=draw)
        try:
            while True:
                _play_game(runner, registry, *_set_up(mode, secrets))
                if mode != "number" or not _wants_another():
                    break
        except Refusal as refusal:
            raise Fatal(str(refusal)) from None
        finally:
            runner.run(store.close())


def choose(options: Mapping[str, str]) -> str:
    """Show a menu, and return the key that is chosen by number or by name."""
    keys = list(options)
    for number, label in enumerate(options.values(), start=1):
        print(f"  {number}. {label}")
    while True:
        answer = tidy(input(f"Choose 1-{len(keys)}: ")).lower()
        if answer in options:
            return answer
        if 1 <= (number := read_number(answer) or 0) <= len(keys):
            return keys[number - 1]


def _ask_number(prompt: str, least: int, most: int) -> int:
    while True:
        number = read_number(input(prompt))
        if number is not None and least <= number <= most:
            return number
        print(f"Type a whole number from {least} to {most}.")


def _wants_another() -> bool:
    return _ask_number("Would you like to play again (1 for Yes, 0 for No): ", 0, 1) == 1


def _set_up(mode: str, secrets: Path | None) -> tuple[Rules, Sequence[str]]:
    print(MODES[mode].title)
    rules = make_rules(mode)
    if mode == "char":
        attempts = _ask_number("Enter the max number of guesses: ", 1, MOST_ATTEMPTS)
        rules = make_rules(mode, attempts=attempts)
    if mode != "letters":
        print(wording.opening(rules))
        return rules, ()
    most = LETTER_SERIES.most_rounds
    print(f"You will enter the number of games you want to play (1 - {most} games)")
    print(wording.opening(rules))
    print("Let's begin:")
    games = _ask_number(f"How many games do you want to play (1-{most}) ", 1, most)
    if secrets is None:
        return make_rules(mode, rounds=games), ()
    return make_rules(mode, rounds=games, source=Source.FILE), read_letters(secrets, games)


def _play_game(
    runner: asyncio.Runner, registry: Registry, rules: Rules, secrets: Sequence[str]
) -> None:
    (view,) = runner.run(registry.start(_YOU, rules, secrets)).views
    _show(view)
    while view.result is None:
        prompt = _PROMPTS.get(rules.mode, "Enter a guess: ")
        text = input(prompt.format(attempt=view.attempts + 1, low=rules.low, high=rules.high))
        outcome = runner.run(registry.guess(_YOU, text))
        if outcome.refusal:
            print(outcome.refusal)
        else:
            (view,) = outcome.views
            _show(view)
    if has_review(rules):
        _show_review(review_of(rules, view.result, _YOU.player))


def _show_review(review: Review) -> None:
    print(f"\nReview: {wording.review_summary(review.grades)}")
    width = max(len(grade.move.guess) for grade in review.grades)
    for grade in review.grades:
        print(f"  {grade.attempt:2}. {grade.move.guess:{width}}  {wording.graded(grade)}")


def _show(view: View) -> None:
    lines = []
    if view.move:
        lines.append(wording.hint(view.rules, view.move))
    if view.closed:
        if mode_of(view.rules).name == "char":
            lines.append("Result AFTER the loop:")
        lines.append(wording.verdict(view.rules, view.closed))
    if view.result:
        lines += [wording.series_summary(view), wording.the_lie(view, view.result)]
    elif view.track.guesses == 0:
        lines.append(wording.round_opening(view))
    else:
        lines.append(indent(f"{wording.possibilities(view)} ({wording.attempts_used(view)})", "  "))
    for line in filter(None, lines):
        print(line)
