"""How each language orders its words. Case and accents do not count, and "ß" is "ss"."""

import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from game.text.typed import unaccented

_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae"})
_AFTER_Z = "{"
MOST_STAND_INS = 6  # in one word, since each doubles the spellings to look up


@dataclass(frozen=True)
class Alphabet:
    example: tuple[str, str]  # two words, in order
    own_letters: str = ""  # accented letters that count as letters, each after its plain one
    stand_ins: Mapping[str, str] = field(default_factory=dict)  # typed for a missing key

    def bare(self, word: str) -> str:
        """In lower case, and without the accents that do not count."""
        if word.isascii():
            return word.lower()
        letters = unicodedata.normalize("NFC", word).casefold().translate(_LIGATURES)
        if not self.own_letters:
            return unaccented(letters)
        return "".join(char if char in self.own_letters else unaccented(char) for char in letters)

    def key(self, word: str) -> str:
        """What to sort by. Words with the same key are one guess."""
        key = self.bare(word)
        for letter in self.own_letters:
            key = key.replace(letter, unaccented(letter) + _AFTER_Z)
        return key

    def readings(self, word: str) -> Iterator[str]:
        """A bare word as it is, and then what it may stand for: "nino" for "niño"."""
        yield word
        readings = [word]
        places = [
            (at, typed)
            for at in reversed(range(len(word)))
            for typed in self.stand_ins
            if word.startswith(typed, at)
        ]
        for at, typed in places[:MOST_STAND_INS]:
            meant = [one[:at] + self.stand_ins[typed] + one[at + len(typed) :] for one in readings]
            readings += meant
            yield from meant


ALPHABETS = {
    "en": Alphabet(("apple", "lemon")),
    "es": Alphabet(("agua", "limón"), own_letters="ñ", stand_ins={"n": "ñ"}),
    "pt": Alphabet(("amigo", "livro")),
    "fr": Alphabet(("arbre", "lune")),
    "de": Alphabet(("Apfel", "Löwe"), stand_ins={"ae": "ä", "oe": "ö", "ue": "ü"}),
}
