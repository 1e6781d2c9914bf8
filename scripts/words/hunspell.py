"""Spanish, Portuguese and French, from Debian's Hunspell dictionaries."""

from collections.abc import Callable, Iterator
from pathlib import Path

from spylls.hunspell import readers
from spylls.hunspell.data.aff import Aff
from spylls.hunspell.data.dic import Word
from spylls.hunspell.readers.file_reader import FileReader

from scripts.words.lists import Source, in_books, in_speech, listed

FOLDER = Path("/usr/share/hunspell")
LONGEST_SECRET = 8
WELL_KNOWN = 7000  # the rank in speech that a secret must reach
EVERYDAY = 20_000  # the same, for a Portuguese word that no dictionary has
PLURALS = {"a": "as", "e": "es", "o": "os", "ão": "ões", "al": "ais", "or": "ores", "em": "ens"}


def spanish(sources: Path) -> Source:
    words, bases = _expand("es_ES", lambda entry: bool(entry.flags))
    return _source("es", words, bases, in_books(sources, "es"))


def french(sources: Path) -> Source:
    def is_base(entry: Word) -> bool:
        kinds = (kind.partition("_")[0] for kind in entry.data.get("po", []))
        return bool(entry.flags) and not {"nom", "adj", "v1", "v2", "v3"}.isdisjoint(kinds)

    return _source("fr", *_expand("fr_FR", is_base), in_books(sources, "fr"))


def portuguese(sources: Path) -> Source:
    """Its dictionary makes millions of forms, so only the stems that are heard in films count."""
    speech = in_speech("pt")
    lexicon, verbs = (
        set((sources / "pt-br" / name).read_text("utf-8").split())
        for name in ("lexico", "conjugações")
    )
    words, _ = _expand("pt_BR", lambda _: True, set(speech))
    # The dictionary derives many nouns from verbs, so the lexicon names the base forms.
    bases = {word for word in lexicon & words if not (word.endswith("s") and word[:-1] in lexicon)}
    plurals = {
        word.removesuffix(ending) + plural
        for word in lexicon
        for ending, plural in PLURALS.items()
        if word.endswith(ending) and not (ending == "o" and word.endswith("ão"))
    }
    return _source("pt", words | lexicon | plurals | verbs | set(speech[:EVERYDAY]), bases, speech)


def _source(code: str, words: set[str], bases: set[str], by_frequency: list[str]) -> Source:
    speech = in_speech(code)
    known = bases.intersection(speech[:WELL_KNOWN], by_frequency)
    secrets = {word for word in known if len(word) <= LONGEST_SECRET}
    return Source(words | listed(f"more/{code}.txt"), secrets, [*by_frequency, *speech])


def _expand(
    name: str, is_base: Callable[[Word], bool], only: set[str] | None = None
) -> tuple[set[str], set[str]]:
    """All the forms of a dictionary's stems, other than names; and the base forms among them."""
    aff, context = readers.read_aff(FileReader(str(FOLDER / f"{name}.aff")))
    reader = FileReader(str(FOLDER / f"{name}.dic"), context.encoding)
    heard, words, bases = set(in_speech(name[:2])), set(), set()
    for entry in readers.read_dic(reader, aff=aff, context=context).words:
        if not (entry.stem.islower() and entry.stem.isalpha()) or aff.FORBIDDENWORD in entry.flags:
            continue
        # Most prefixes fit most stems, and make words that nobody uses.
        for stem in (entry.stem, *heard.intersection(_prefixed(aff, entry))):
            if only is None or stem in only:
                words.update([stem], _suffixed(aff, stem, entry.flags))
                bases.update([stem] if is_base(entry) else [])
    return words, bases


def _prefixed(aff: Aff, entry: Word) -> Iterator[str]:
    for flag in entry.flags:
        for prefix in aff.PFX.get(flag, ()):
            if prefix.add.isalpha() and prefix.cond_regexp.search(entry.stem):
                yield prefix.add + entry.stem[len(prefix.strip) :]


def _suffixed(aff: Aff, stem: str, flags: set[str], depth: int = 2) -> Iterator[str]:
    """A suffix can bring flags of its own, for one more."""
    for flag in flags if depth else ():
        for suffix in aff.SFX.get(flag, ()):
            fits = stem.endswith(suffix.strip) and "-" not in suffix.add
            if fits and suffix.cond_regexp.search(stem):
                yield (form := stem.removesuffix(suffix.strip) + suffix.add)
                yield from _suffixed(aff, form, suffix.flags, depth - 1)
