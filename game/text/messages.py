"""A message is a whole sentence and its values. It is put into words only when it is shown.

`make messages` collects each call of `msg`, `plural` and `N_` into the catalogues in locale/.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from msgspec import Struct

from game.text.catalogue import Catalogue


class Typed(str):
    """A user's own text, such as a pack's question. It must be escaped to be shown as it is."""


class Figures(str):
    """Numbers as English writes them, such as "1,234.5". Each language puts in its own marks."""


class Message(Struct, frozen=True):
    """`pattern` is English, with a {placeholder} for each value."""

    pattern: str
    values: Mapping[str, "Text | int"]
    plural: str = ""  # the pattern for when the value `count` is not 1
    translated: bool = True

    def __call__(self, **values: "Text | int") -> "Message":
        """The same message, with more of its values."""
        return Message(self.pattern, {**self.values, **values}, self.plural, self.translated)

    def __str__(self) -> str:
        return ENGLISH.say(self)


Text = Message | str  # a str is the same in every language


def msg(pattern: str, /, **values: Text | int) -> Message:
    return Message(pattern, values)


def plural(one: str, many: str, /, **values: Text | int) -> Message:
    """A message whose form follows its value `count`."""
    return Message(one, values, many)


def N_(text: str) -> str:
    """Marks English that Discord needs as a plain string, such as a command's description."""
    return text


def layout(pattern: str, /, **values: Text | int) -> Message:
    """Texts in a pattern that has no words of its own, such as "🎉 **{line}**"."""
    return Message(pattern, values, translated=False)


def labelled(label: Text, text: Text) -> Message:
    return msg("{label}: {text}", label=label, text=text)  # French has a space before the colon


def joined(separator: str, parts: Iterable[Text | None]) -> Message:
    """Parts that are None are left out."""
    shown = [part for part in parts if part is not None]
    pattern, names = _pattern_of(separator, len(shown))
    return Message(pattern, dict(zip(names, shown, strict=True)), translated=False)


@lru_cache(maxsize=256)
def _pattern_of(separator: str, parts: int) -> tuple[str, list[str]]:
    names = [f"_{n}" for n in range(parts)]
    return separator.join(f"{{{name}}}" for name in names), names


def escaped(text: Text, escape: Callable[[str], str]) -> Text:
    """With `escape` applied to all that may have come from a user."""
    if isinstance(text, str):
        return escape(text)
    return text(**{k: escaped(v, escape) for k, v in text.values.items() if not isinstance(v, int)})


class Language:
    def __init__(self, catalogue: Catalogue, thousands: str = ",", decimal: str = ".") -> None:
        self.catalogue = catalogue
        self.decimal = decimal
        self._marks = str.maketrans(",.", thousands + decimal)

    def say(self, text: Text | int, escape: Callable[[str], str] = str) -> str:
        if not isinstance(text, Message):
            if isinstance(text, int):
                return str(text) if -1000 < text < 1000 else f"{text:,}".translate(self._marks)
            if type(text) is Figures:
                return text.translate(self._marks)
            return escape(text) if type(text) is Typed else text
        pattern = text.pattern
        if text.plural:
            count = text.values["count"]
            assert isinstance(count, int)
            pattern = self.catalogue.translate_plural(pattern, text.plural, count)
        elif text.translated:
            pattern = self.catalogue.translate(pattern)
        said = {}
        for name, value in text.values.items():
            said[name] = value if type(value) is str else self.say(value, escape)
        return pattern.format_map(said)


ENGLISH = Language(Catalogue())
