"""Whole numbers, as people write them. Every guess and prompt is read here."""

import re
import unicodedata

from game.text.typed import tidy, unaccented

# In all of Hunch's languages, without accents. Where they disagree, as on "billion", English wins.
_SCALE_WORDS = {
    3: "k thousand mil mille tausend tsd",
    6: "m million millions millon millones milhao milhoes mi millionen mio",
    9: "b bn billion bilhao bilhoes bi milliard milliards milliarde milliarden mrd md",
    12: "trillion billionen billon billones trilhao trilhoes",
}
_SCALES = {word: zeros for zeros, words in _SCALE_WORDS.items() for word in words.split()}
_WHOLE = re.compile(
    r"""[0-9]+
      | [1-9][0-9]{0,2} ([,.' ]) [0-9]{3} (?:\1[0-9]{3})*  # in threes, with one kind of mark
      | [1-9][0-9]? (?:,[0-9]{2})+ ,[0-9]{3}               # 1,00,000, as in India
    """,
    re.VERBOSE,
)
# Not three decimals: "1,200 million" and "1.200 million" mean different things in different places.
_SCALED = re.compile(r"([0-9]+)(?:[.,]([0-9]{1,2}))? ?([a-z]+)")
_MARKS = str.maketrans("’\u066c\u060c\u066b", "',,.")
_MOST_DIGITS = 30


def read_number(text: str) -> int | None:
    """The whole number that `text` is, or None."""
    text = tidy(text)
    if not text.isascii():
        text = "".join(str(unicodedata.decimal(char, char)) for char in text.translate(_MARKS))
    unsigned = text[1:] if text.startswith(("+", "-")) else text
    if _WHOLE.fullmatch(unsigned):
        digits = re.sub("[^0-9]", "", unsigned)
    elif (scaled := _SCALED.fullmatch(unaccented(unsigned).lower())) and scaled[3] in _SCALES:
        digits = scaled[1] + (scaled[2] or "").ljust(_SCALES[scaled[3]], "0")
    else:
        return None
    # int() rejects very long text, and what is left after the cut is still outside every range.
    number = int(digits.lstrip("0")[:_MOST_DIGITS] or 0)
    return -number if text.startswith("-") else number
