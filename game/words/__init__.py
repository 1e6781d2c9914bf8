"""The word lists, from SCOWL (see NOTICE.txt). scripts/word_lists.py builds them."""

from bisect import bisect_left
from functools import cache
from importlib.resources import files

from game.errors import Reason, Refusal
from game.spaces import Alphabetical
from game.text import tidy, unaccented


class Words(Alphabetical):
    def parse(self, text: str) -> str:
        word = unaccented(tidy(text)).lower()
        if not (word.isascii() and word.isalpha()):
            raise Refusal(Reason.UNREADABLE, "That is not a word. Type one word, in letters only.")
        dictionary = _load("guesses.txt")
        index = bisect_left(dictionary, word)
        if dictionary[index : index + 1] != (word,):
            raise Refusal(
                Reason.OUT_OF_RANGE,
                "That is not in Hunch's dictionary. Type an English word that is not a name.",
            )
        return word


@cache
def common_words() -> Words:
    """Those that a secret is drawn from."""
    return Words(_load("secrets.txt"))


@cache
def all_words() -> Words:
    return Words(_load("guesses.txt"))


@cache
def _load(name: str) -> tuple[str, ...]:
    return tuple((files(__name__) / name).read_text(encoding="ascii").split())
