"""Five games whose every line is fixed. The core, the cogs and the terminal all play them."""

from dataclasses import dataclass

LESS = "Your guess is less than the hidden char!"
GREATER = "Your guess is greater than the hidden char!"
HIGHER = "HINT: Guess HIGHER!"
LOWER = "HINT: Guess LOWER!"
AFTER = "the letter you are trying to guess comes after "
BEFORE = "the letter you are trying to guess comes before "
HINTS = (LESS, GREATER, HIGHER, LOWER, AFTER, BEFORE)
NUMBER_OPENING = ("Guess the Number Game", "Guess a Number Between 1 and 100")


@dataclass(frozen=True)
class Transcript:
    mode: str
    options: dict
    secrets: tuple
    opening: tuple
    moves: tuple  # each a guess, and then the lines that answer it

    def __str__(self):
        return f"{self.mode}-{''.join(self.secrets)}"


TRANSCRIPTS = (
    Transcript(
        "char",
        {"attempts": 7},
        ("p",),
        (),
        (
            ("l", LESS),
            ("r", GREATER),
            ("o", LESS),
            ("p", "You guessed the char p after 4 attempts!"),
        ),
    ),
    Transcript(
        "char",
        {"attempts": 3},
        ("x",),
        (),
        (
            ("z", GREATER),
            ("h", LESS),
            ("m", LESS, "You did not guess the char x after 3 attempts!"),
        ),
    ),
    Transcript(
        "number",
        {},
        ("82",),
        NUMBER_OPENING,
        (
            ("65", HIGHER),
            ("75", HIGHER),
            ("85", LOWER),
            ("80", HIGHER),
            ("83", LOWER),
            ("82", "CONGRATULATIONS, you guessed the number 82 in 6 attempts!"),
        ),
    ),
    Transcript(
        "number",
        {},
        ("84",),
        NUMBER_OPENING,
        (
            *((str(value), HIGHER) for value in range(25, 55, 5)),
            ("55", "SORRY, you did not guess the number. The number was 84"),
        ),
    ),
    Transcript(
        "letters",
        {},
        ("a", "m", "n"),
        (
            "Welcome to the Letter Guessing Game",
            "You have 5 chances to guess each letter",
            "Let's play game 1",
        ),
        (
            ("e", BEFORE + "e"),
            ("c", BEFORE + "c"),
            ("a", "You guessed it!!!", "Let's play game 2"),
            ("t", BEFORE + "t"),
            ("a", AFTER + "a"),
            ("p", BEFORE + "p"),
            ("n", BEFORE + "n"),
            ("g", AFTER + "g", "You did not guess the letter. It was m", "Let's play game 3"),
            ("g", AFTER + "g"),
            ("m", AFTER + "m"),
            ("t", BEFORE + "t"),
            ("r", BEFORE + "r"),
            ("s", BEFORE + "s", "You did not guess the letter. It was n"),
        ),
    ),
)


def assert_says(text, lines):
    """`text` holds these lines in order, and no other hint."""
    for line in lines:
        before, found, text = text.partition(line)
        assert found, f"{line!r} is not in {before!r}"
        assert not any(hint in before for hint in HINTS)
    assert not any(hint in text for hint in HINTS)
