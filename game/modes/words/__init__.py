"""The word lists, from SCOWL (see NOTICE.txt). scripts/word_lists.py builds them."""

import codecs
import gzip
import io
from array import array
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import accumulate
from typing import Any

from game.model.errors import Reason, Refusal
from game.model.spaces import Alphabetical
from game.text.messages import msg
from game.text.typed import tidy, unaccented

LONGEST_WORD = 40


class Words(Alphabetical):
    def parse(self, text: str) -> str:
        if not self.is_listed(word := self.parse_unlisted(text)):
            problem = msg("That is not in Hunch's dictionary. Type an English word.")
            raise Refusal(Reason.OUT_OF_RANGE, problem)
        return word

    def parse_unlisted(self, text: str) -> str:
        word = unaccented(tidy(text)).lower()
        if not (word.isascii() and word.isalpha() and len(word) <= LONGEST_WORD):
            problem = msg("That is not a word. Type one word, of up to {most} letters.")
            raise Refusal(Reason.UNREADABLE, problem(most=LONGEST_WORD))
        if word in slurs():
            problem = msg("Hunch does not play that word. Try another one.")
            raise Refusal(Reason.OUT_OF_RANGE, problem)
        return word

    def is_listed(self, value: str) -> bool:
        dictionary = _load("guesses")
        index = bisect_left(dictionary, value)
        return index < len(dictionary) and dictionary[index] == value


class _Lines(Sequence[str]):
    """The lines of a file, kept as its bytes: a fifth of the memory of a list of strings."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._starts = array("I", accumulate(map(len, io.BytesIO(data)), initial=0))

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, index: Any) -> Any:
        return self._data[self._starts[index] : self._starts[index + 1] - 1].decode()


@cache
def common_words() -> Words:
    """Those that a secret is drawn from."""
    return Words(tuple(_load("secrets")))


@cache
def all_words() -> Words:
    return Words(_load("guesses"))


@cache
def slurs() -> frozenset[str]:
    _title, words = (files(__name__) / "slurs.txt").read_text(encoding="ascii").split("\n", 1)
    return frozenset(codecs.decode(words, "rot13").split())


@cache
def _load(name: str) -> Sequence[str]:
    return _Lines(gzip.decompress((files(__name__) / f"{name}.txt.gz").read_bytes()))
