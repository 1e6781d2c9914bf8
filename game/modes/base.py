"""Each mode as a value: what is guessed, how often, and in which words."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from game.model.errors import BadOption
from game.model.spaces import LETTERS, Numbers, Space
from game.model.values import Format, Rules, Source
from game.modes.words import all_words, common_words

Choice = TypeVar("Choice", bound=str)

NUMBER_OF_GUESSES = 5
MOST_ATTEMPTS = 100
LARGEST_END = 10**12
STARTABLE_FORMATS = (Format.TOGETHER, Format.SOLO, Format.RACE, Format.TURNS)


@dataclass(frozen=True, slots=True)
class Mode:
    """The lines are templates over {guess}, {secret}, {attempts}, {chances}, {low} and {high}."""

    name: str
    noun: str
    space: Callable[[Rules], Space]
    title: str
    opening: str
    higher: str
    lower: str
    win: str
    loss: str
    attempts: int | None = None  # None: just enough for halving
    rounds: int = 1
    most_rounds: int = 1
    hints_last_miss: bool = True
    lies: bool = False  # whether one hint may be false
    lists_secrets: bool = True  # if not, the board names only values that have been guessed


CHAR = Mode(
    name="char",
    noun="letter",
    space=lambda rules: LETTERS,
    attempts=5,
    title="Guess the Hidden Char",
    opening="A letter from a to z is hidden. You have {attempts} to find it.",
    higher="Your guess is less than the hidden char!",
    lower="Your guess is greater than the hidden char!",
    win="You guessed the char {secret} after {attempts}!",
    loss="You did not guess the char {secret} after {attempts}!",
)
NUMBER = Mode(
    name="number",
    noun="number",
    space=lambda rules: Numbers(rules.low, rules.high),
    hints_last_miss=False,
    title="Guess the Number Game",
    opening="Guess a Number Between {low} and {high}",
    higher="HINT: Guess HIGHER!",
    lower="HINT: Guess LOWER!",
    win="CONGRATULATIONS, you guessed the number {secret} in {attempts}!",
    loss="SORRY, you did not guess the number. The number was {secret}",
)
LETTER_SERIES = Mode(
    name="letters",
    noun="letter",
    space=lambda rules: LETTERS,
    attempts=NUMBER_OF_GUESSES,
    rounds=3,
    most_rounds=4,
    title="Welcome to the Letter Guessing Game",
    opening="You have {chances} to guess each letter",
    higher="the letter you are trying to guess comes after {guess}",
    lower="the letter you are trying to guess comes before {guess}",
    win="You guessed it!!!",
    loss="You did not guess the letter. It was {secret}",
)
WORD = Mode(
    name="word",
    noun="word",
    space=lambda rules: common_words() if rules.source is Source.RANDOM else all_words(),
    attempts=20,
    lists_secrets=False,
    title="Guess the Word",
    opening="An English word is hidden. Each hint says which way it lies in the alphabet.",
    higher="The word comes after {guess}",
    lower="The word comes before {guess}",
    win="You guessed the word {secret} in {attempts}!",
    loss="You did not guess the word. It was {secret}",
)
LIAR = replace(
    NUMBER,
    name="liar",
    attempts=11,
    lies=True,
    title="Beat the Liar",
    opening="Guess a Number Between {low} and {high}. One hint may be a lie.",
)

MODES = {mode.name: mode for mode in (CHAR, NUMBER, LETTER_SERIES, WORD, LIAR)}


def mode_of(rules: Rules) -> Mode:
    return MODES[rules.mode]


def space_of(rules: Rules) -> Space:
    return MODES[rules.mode].space(rules)


def make_rules(
    mode: str,
    *,
    attempts: int | None = None,
    low: int = 1,
    high: int = 100,
    rounds: int | None = None,
    source: Source = Source.RANDOM,
    format: Format = Format.TOGETHER,
) -> Rules:
    """The rules of a mode, with its defaults. Raises a Refusal for options that make no game."""
    if mode not in MODES:
        raise BadOption(f"The games are {', '.join(MODES)}.")
    chosen = MODES[mode]
    check_range("low", low, -LARGEST_END, LARGEST_END)
    check_range("high", high, -LARGEST_END, LARGEST_END)
    if low >= high:
        raise BadOption(f"low ({low}) must be less than high ({high}). Set them both.")
    if attempts is None:
        attempts = chosen.attempts or (high - low + 1).bit_length()
    if rounds is None:
        rounds = chosen.rounds
    check_range("attempts", attempts, 1, MOST_ATTEMPTS)
    check_range("games", rounds, 1, chosen.most_rounds)
    source = check_choice("source", source, Source)
    format = check_choice("format", format, STARTABLE_FORMATS)
    if source is Source.HOST and format is Format.SOLO:
        raise BadOption("A host cannot guess, so a hosted game cannot be solo.")
    return Rules(mode, attempts, low, high, rounds, source, format)


def check_range(option: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise BadOption(f"{option} must be from {least:,} to {most:,}.")


def check_choice(option: str, value: str, choices: Iterable[Choice]) -> Choice:
    for choice in choices:
        if choice == value:
            return choice
    raise BadOption(f"{option} must be one of {', '.join(choices)}.")
