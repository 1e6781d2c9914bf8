"""Reading and writing `.env`. No message here shows a value, since it may be the token."""

import io
import os
import re
import tempfile
from pathlib import Path

from dotenv.parser import Binding, parse_stream

from cli.errors import Fatal
from game.text.files import NotText, decode

# TextEdit and Word curl the quotes that people type, and pages pad what is pasted from them.
_AS_TYPED = str.maketrans("“”„‘’\u00a0\u3000", '"""\'\'  ', "\u200b")
_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_.]*")


def read_env_file(path: Path) -> dict[str, str]:
    """The names, in capitals, that the file gives a value. Nothing if there is no file."""
    values: dict[str, str] = {}
    for binding in _bindings(path):
        if binding.key is None and not binding.error:
            continue
        text = binding.original.string
        line = binding.original.line + text[: len(text) - len(text.lstrip())].count("\n")
        where = f"{path.name}, line {line}"
        if binding.key is None or binding.value is None or not _NAME.fullmatch(binding.key):
            raise Fatal(f"{where}: expected NAME=value. Close any quote; start a comment with #.")
        name, value = binding.key.upper(), binding.value.strip()
        if re.search(r"[\x00-\x1f]", value):
            raise Fatal(
                f"{where}: {name} holds a line break or an escape such as \\n. "
                "Write it on one line, and a Windows path without quotes."
            )
        if value and values.setdefault(name, value) != value:
            raise Fatal(f"{where}: {name} is set a second time, to another value. Keep one.")
    return values


def save_setting(path: Path, name: str, value: str) -> None:
    """Set one name, keep the rest, and leave a file that only its owner can read."""
    kept = "".join(b.original.string for b in _bindings(path) if (b.key or "").upper() != name)
    text = f"{kept.rstrip()}\n{name}={value}\n".lstrip()
    try:
        descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=path.name)  # mode 600
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(text)
        Path(draft).replace(path)
    except OSError as error:
        raise Fatal(f"Cannot write {path.name}: {error.strerror}.") from None


def _bindings(path: Path) -> list[Binding]:
    try:
        text = decode(path.read_bytes(), path.name)
    except FileNotFoundError:
        return []
    except OSError as error:
        raise Fatal(f"Cannot read {path.name}: {error.strerror}.") from None
    except NotText as error:
        raise Fatal(str(error)) from None
    return list(parse_stream(io.StringIO(text.translate(_AS_TYPED))))
