"""German, from the copy of enz/german-wordlist in Debian's `tanglet-data`."""

import gzip
from collections.abc import Container
from pathlib import Path

from scripts.words.lists import Source, in_books, listed

WORDS = Path("/usr/share/tanglet/gamedata/de/words")
LONGEST_SECRET = 9
_NO_UMLAUTS = str.maketrans("äöüÄÖÜ", "aouAOU")


def german(sources: Path) -> Source:
    words = listed("more/de.txt")
    # A line has a word in capitals, and then its spellings, unless that is just lower case.
    for line in gzip.decompress(WORDS.read_bytes()).decode().splitlines():
        capitals, *spellings = line.split()
        words.update(spellings or [capitals.lower()])
    books = in_books(sources, "de")
    common = set(books)
    secrets = {w for w in books if len(w) <= LONGEST_SECRET and _is_base(w, words, common)}
    return Source(words, secrets, books)


def _is_base(word: str, words: Container[str], common: Container[str]) -> bool:
    """The list has no grammar, so a base form is told by the other forms that there are."""
    if word[0].isupper():
        stems = {word.removesuffix(end) for end in ("e", "n", "s", "en", "er", "es", "ern")}
        stems |= {stem.translate(_NO_UMLAUTS) for stem in (*stems, word)}
        return not any(stem in common for stem in stems - {word})
    is_verb = all(f"{word}{end}" in words for end in ("d", "de")) and word.endswith("n")
    is_adjective = all(f"{word}{end}" in words for end in ("em", "er", "ere"))
    is_participle = "ge" in word[:-3] or (f"{word[:-1]}en" in words and word.endswith("t"))
    return is_verb or (is_adjective and not is_participle and not word.endswith("end"))
