"""Rebuild game/modes/words from Debian's `scowl` package: `make words`."""

import gzip
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from game.modes.words import slurs
from game.text.typed import unaccented

SCOWL = Path("/usr/share/dict/scowl")
NOTICE = Path("/usr/share/doc/scowl/copyright")
HERE = Path(__file__).parent
LISTS = HERE.parent / "game" / "modes" / "words"

SPELLINGS = ("english", "american", "british", "british_z", "variant_1", "british_variant_1")
# The largest size that guesses come from, for each kind of list. Everyday words such as "monday",
# "wifi" and "intro" are filed as upper case, names and abbreviations.
GUESSES = {"words": 80, "upper": 60, "proper-names": 60, "abbreviations": 55}
SHORTEST_SECRET, LONGEST_SECRET = 3, 8
# An ending, and what a base form has in its place.
ENDINGS = {
    "s": ("",),
    "es": ("",),
    "ies": ("y",),
    "ves": ("f", "fe"),
    "ed": ("", "e"),
    "ied": ("y",),
    "ing": ("", "e"),
    "ying": ("ie",),
    "est": ("", "e"),
    "iest": ("y",),
    "ier": ("y",),
    "ly": ("", "le"),
    "ily": ("y",),
}


def scowl(spellings: Iterable[str], largest: int, kind: str = "words") -> set[str]:
    files = [
        file
        for spelling in spellings
        for file in SCOWL.glob(f"{spelling}-{kind}.*")
        if int(file.suffix[1:]) <= largest
    ]
    words = (unaccented(word) for file in files for word in file.read_text("utf-8").split())
    return {word for word in words if word.isascii() and word.isalpha()}


def listed(name: str) -> set[str]:
    lines = (HERE / name).read_text("utf-8").splitlines()
    return {word for line in lines if not line.startswith("#") for word in line.split()}


def stems(word: str) -> Iterator[str]:
    """What the word would come from, if it is an inflection."""
    for ending, replacements in ENDINGS.items():
        stem = word.removesuffix(ending)
        if stem != word and len(stem) > 1 and not word.endswith("ss"):
            yield from (stem + replacement for replacement in replacements)
            if stem[-1] == stem[-2] and ending != "s":
                yield stem[:-1]


def build() -> tuple[list[str], list[str]]:
    lists = (scowl(["*"], largest, kind) for kind, largest in GUESSES.items())
    guesses = {word.lower() for words in lists for word in words} - slurs()
    common = scowl(SPELLINGS, 35)
    # Only words that America and Britain spell alike.
    secrets = {
        word
        for word in scowl(["english"], 20) - slurs() - listed("not_secrets.txt")
        if word.islower()
        and SHORTEST_SECRET <= len(word) <= LONGEST_SECRET
        and common.isdisjoint(stems(word))
    }
    return sorted(guesses), sorted(secrets)


if __name__ == "__main__":
    if not SCOWL.is_dir():
        raise SystemExit("This needs Debian's word lists: apt-get install scowl")
    for name, words in zip(("guesses", "secrets"), build(), strict=True):
        lines = "".join(f"{word}\n" for word in words).encode()
        (LISTS / f"{name}.txt.gz").write_bytes(gzip.compress(lines, mtime=0))
        print(f"{name}: {len(words):,} words")
    shutil.copyfile(NOTICE, LISTS / "NOTICE.txt")
