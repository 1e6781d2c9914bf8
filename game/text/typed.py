"""Text as people type and save it."""

import codecs
import re
import unicodedata

QUOTES = "\"'`‘’‚“”„«»‹›「」"

# Not NFKC, which would also read "²" as 2.
_LOOK_ALIKES = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {
    ord(typed): ord(meant) for typed, meant in ("−-", "–-", "。.")
}
_CUSTOM_EMOJI = re.compile(r"<a?:\w+:\d+>")
_BEFORE, _AFTER = QUOTES + " *_|", QUOTES + " *_|.!?"  # Discord's bold, italics and spoilers too
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OTHER_FORMATS = {b"{\\rtf": "rich text", b"PK\x03\x04": "an Office document", b"%PDF": "a PDF"}


def plain(text: str) -> str:
    """Without full-width forms, invisible characters or unusual spaces."""
    if not text.isascii():
        visible = (char for char in text if unicodedata.category(char) != "Cf")
        text = "".join(visible).translate(_LOOK_ALIKES)
    return " ".join(text.split())


def tidy(text: str) -> str:
    """A guess without its emoji, and the spaces, quotes and closing punctuation around it."""
    if "<" in text:
        text = _CUSTOM_EMOJI.sub(" ", text)
    if not text.isascii():
        # Without its marks, a keycap emoji is the digit that it shows.
        text = re.sub("[\ufe0e\ufe0f\u20e3]", "", text)
        text = "".join(" " if _is_emoji(char) else char for char in text)
    return plain(text).lstrip(_BEFORE).rstrip(_AFTER)


def _is_emoji(char: str) -> bool:
    # Below the arrows lie symbols that change a number's meaning, such as the degree sign.
    # "Cn" is an emoji that is newer than this Python.
    return char >= "\u2190" and unicodedata.category(char) in ("So", "Sk", "Cn")


def storable(text: str) -> str:
    """Without NUL, which PostgreSQL refuses, and lone surrogates, which UTF-8 cannot hold."""
    return text if text.isprintable() else _UNSTORABLE.sub("", text)


def unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFD", text)
    return "".join(char for char in letters if not unicodedata.combining(char))


def decode(data: bytes) -> str:
    """A text file in any common encoding, with "\\n" line ends.

    Raises ValueError, with words that follow the file's name, for anything else.
    """
    for signature, kind in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise ValueError(f"is {kind}. Save it as plain text")
    try:
        text = data.decode(_encoding_of(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise ValueError("is not a text file. Save it as plain text")
    return re.sub("\r+\n|[\r\x85\u2028\u2029]", "\n", text.replace("\ufeff", "").rstrip("\x1a"))


def _encoding_of(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    if data.count(0) > len(data) // 4:  # UTF-16 has a zero in each plain character
        return "utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"
    return "utf-8"


def count(number: int, noun: str, plural: str = "") -> str:
    """As in "1 attempt" and "2 attempts"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
