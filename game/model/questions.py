"""Questions whose answer is the secret, and where a game gets one from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from zlib import crc32

from game.model.errors import NextStep, Reason, Refusal
from game.text.messages import msg


@dataclass(frozen=True)
class Question:
    """All that players may know of it. It is copied into a game's rules, and so is stored."""

    text: str  # as a pack gave it; or, with a `kind`, the subject of that kind's sentence
    kind: str = ""
    by: str = ""  # who made the subject, or a country's code
    unit: str = ""
    tolerance: float = 0  # per cent
    words: bool = False  # the answer is words, and not a number
    dated: str = ""  # the year of a figure that ages


class Riddle(NamedTuple):
    """A question with its answer."""

    question: Question
    answer: str

    @property
    def key(self) -> int:
        return crc32(f"{self.question.kind}:{self.question.text}:{self.answer}".encode())


class Library:
    """A server's packs, and its memory of what it has been asked. As it stands it has neither."""

    def pack(self, name: str) -> Sequence[Riddle]:
        """Raises a Refusal if there is none, or if whoever asks may not use it."""
        raise no_such_pack(name)

    def pick(self, deck: str, choose: Callable[[Sequence[int]], Riddle]) -> Riddle:
        """Call `choose` with the keys of the deck's latest questions, oldest first. The one that
        it returns is remembered."""
        return choose(())


NO_LIBRARY = Library()


def no_such_pack(name: str) -> Refusal:
    problem = msg("There is no pack named {pack} here.", pack=name)
    return Refusal(Reason.BAD_OPTIONS, problem, NextStep.LIST_PACKS)
