"""Secret letters from a file. No message here shows any of the file's content."""

import re
from pathlib import Path

from game.model.errors import Reason, Refusal
from game.text.typed import QUOTES, count, decode, plain

MOST_BYTES = 64 * 1024
_SEPARATORS = re.compile(r"[ ,;]+")
_EXCEL_SEPARATOR_LINE = re.compile(r"sep=.?", re.IGNORECASE)


def read_letters(path: Path, wanted: int) -> list[str]:
    """The first `wanted` letters of a file. Raises a Refusal that names what is wrong with it."""
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise ValueError(f"is over {MOST_BYTES // 1024} KiB. It should hold only the letters")
        letters = split_letters(decode(data))
        if len(letters) < wanted:
            raise ValueError(
                f"holds {count(len(letters), 'letter')}, too few for {count(wanted, 'game')}"
            )
    except FileNotFoundError:
        problem = "was not found. Create it, with one letter on each line"
    except OSError as error:
        problem = f"cannot be read ({error.strerror})"
    except ValueError as error:
        problem = str(error)
    else:
        return letters[:wanted]
    raise Refusal(Reason.BAD_FILE, f"The letters file {path.name} {problem}.")


def split_letters(text: str) -> list[str]:
    """Letters that stand apart, or those of the only word. Raises ValueError for anything else."""
    words = [
        (number, word)
        for number, line in enumerate(text.split("\n"), start=1)
        for word in _words_of(line)
    ]
    for number, word in words:
        if not (word.isascii() and word.isalpha()):
            raise ValueError(f"has something other than the letters a to z on line {number}")
        if len(word) > 1 and len(words) > 1:
            raise ValueError(
                f"has a word on line {number}, where single letters belong. "
                "If it is a title, start that line with #"
            )
    return list("".join(word for _, word in words).lower())


def _words_of(line: str) -> list[str]:
    line = plain(line).strip(QUOTES + " ")
    if line.startswith("#") or _EXCEL_SEPARATOR_LINE.fullmatch(line):
        return []
    return [word for cell in _SEPARATORS.split(line) if (word := cell.strip(QUOTES))]
