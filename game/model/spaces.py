"""What can be guessed.

A value is always its canonical text ("42", "p"), so a stored game depends on no numbering.
"""

from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from string import ascii_lowercase

from game.model.errors import Reason, Refusal
from game.text.messages import msg
from game.text.numbers import read_number
from game.text.typed import tidy


class Space(ABC):
    """The possible secrets of a game, in order."""

    numeric = False

    @property
    @abstractmethod
    def size(self) -> int: ...

    @abstractmethod
    def at(self, index: int) -> str: ...

    @abstractmethod
    def below(self, value: str) -> int:
        """How many possible secrets come before `value`."""

    @abstractmethod
    def through(self, value: str) -> int:
        """How many possible secrets come before `value` or are it."""

    @abstractmethod
    def key(self, value: str) -> tuple[int, str]:
        """What to sort values by."""

    @abstractmethod
    def parse(self, text: str) -> str:
        """The value that a person meant. Raises a Refusal, and nothing else."""

    def parse_unlisted(self, text: str) -> str:
        """The same, but the value may be outside the space's dictionary, if it has one."""
        return self.parse(text)

    def is_listed(self, value: str) -> bool:
        return True

    def is_hit(self, guess: str, secret: str) -> bool:
        return guess == secret

    def show(self, value: str) -> str:
        """It may be `Figures`, which lose their mark if they are put into another string."""
        return value


class Numbers(Space):
    numeric = True

    def __init__(self, low: int, high: int) -> None:
        self.low, self.high = low, high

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
        if number is None:
            reason = Reason.UNREADABLE
            problem = msg("That is not a whole number. Type one whole number from {low} to {high}.")
        else:
            reason = Reason.OUT_OF_RANGE
            problem = msg("That is outside the range. Type one whole number from {low} to {high}.")
        raise Refusal(reason, problem(low=str(self.low), high=str(self.high)))


class Alphabetical(Space):
    """Secrets from a list that is sorted by `sort_key`."""

    def __init__(self, secrets: Sequence[str], sort_key: Callable[[str], str] = str) -> None:
        self._secrets, self._sort_key = secrets, sort_key

    @property
    def secrets(self) -> Sequence[str]:
        return self._secrets

    @property
    def size(self) -> int:
        return len(self.secrets)

    def at(self, index: int) -> str:
        return self.secrets[index]

    def below(self, value: str) -> int:
        return bisect_left(self.secrets, self._sort_key(value), key=self._sort_key)

    def through(self, value: str) -> int:
        return bisect_right(self.secrets, self._sort_key(value), key=self._sort_key)

    def key(self, value: str) -> tuple[int, str]:
        return 0, self._sort_key(value)


class Letters(Alphabetical):
    def parse(self, text: str) -> str:
        letter = tidy(text)
        if len(letter) == 1 and letter.isascii() and letter.isalpha():
            return letter.lower()
        raise Refusal(Reason.UNREADABLE, msg("That is not a letter. Type one letter from a to z."))


LETTERS = Letters(ascii_lowercase)
