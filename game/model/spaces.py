"""What can be guessed.

A value is always its canonical text ("42", "p"), so a stored game depends on no numbering.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from string import ascii_lowercase
from typing import NamedTuple, Protocol

from game.model.errors import Reason, Refusal
from game.text.numbers import read_number
from game.text.typed import tidy


class Space(Protocol):
    """The possible secrets of a game, in order."""

    @property
    def size(self) -> int: ...

    def at(self, index: int) -> str: ...

    def below(self, value: str) -> int:
        """How many possible secrets come before `value`."""

    def through(self, value: str) -> int:
        """How many possible secrets come before `value` or are it."""

    def key(self, value: str) -> tuple[int, str]:
        """What to sort values by."""

    def parse(self, text: str) -> str:
        """The value that a person meant. Raises a Refusal, and nothing else."""

    def is_listed(self, value: str) -> bool:
        """Whether a value is in the dictionary, if there is one."""


class Numbers(NamedTuple):
    low: int
    high: int

    @property
    def size(self) -> int:
        return self.high - self.low + 1

    def at(self, index: int) -> str:
        return str(self.low + index)

    def below(self, value: str) -> int:
        return int(value) - self.low

    def through(self, value: str) -> int:
        return int(value) - self.low + 1

    def key(self, value: str) -> tuple[int, str]:
        return int(value), ""

    def parse(self, text: str) -> str:
        number = read_number(text)
        if number is not None and self.low <= number <= self.high:
            return str(number)
        wanted = f"one whole number from {self.low} to {self.high}"
        if number is None:
            raise Refusal(Reason.UNREADABLE, f"That is not a whole number. Type {wanted}.")
        raise Refusal(Reason.OUT_OF_RANGE, f"That is outside the range. Type {wanted}.")

    def is_listed(self, value: str) -> bool:
        return True


class Alphabetical:
    """Secrets from a sorted list."""

    def __init__(self, secrets: Sequence[str]) -> None:
        self._secrets = secrets

    @property
    def size(self) -> int:
        return len(self._secrets)

    def at(self, index: int) -> str:
        return self._secrets[index]

    def below(self, value: str) -> int:
        return bisect_left(self._secrets, value)

    def through(self, value: str) -> int:
        return bisect_right(self._secrets, value)

    def key(self, value: str) -> tuple[int, str]:
        return 0, value

    def is_listed(self, value: str) -> bool:
        return True


class Letters(Alphabetical):
    def parse(self, text: str) -> str:
        letter = tidy(text)
        if len(letter) == 1 and letter.isascii() and letter.isalpha():
            return letter.lower()
        raise Refusal(Reason.UNREADABLE, "That is not a letter. Type one letter from a to z.")


LETTERS = Letters(ascii_lowercase)
