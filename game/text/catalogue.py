"""The translations in a gettext .po file, read as it is, so that nothing has to be compiled.

Babel and polib take several times as long over it, and each start reads all the files.
"""

import gettext
import re
from functools import lru_cache

_NEXT_LINE = re.compile(r'"[ \t]*\n[ \t]*"')
_ENTRY = re.compile(
    r"""\n (?P<draft> \#,.*fuzzy.*\n (?:\#.*\n)* )?
    (?: msgctxt\ +"(?P<context>.*)"\s* )?
    msgid\ +"(?P<one>.*)"\s*
    (?: msgid_plural\ +"(?P<many>.*)"\s* )?
    (?P<forms> msgstr.* (?:\nmsgstr.*)* )""",
    re.VERBOSE,
)
_QUOTED = re.compile(r'"(.*)"')
_ESCAPE = re.compile(r"\\(.)")
_PLACEHOLDER = re.compile(r"\{\w*\}|[{}]")


class Catalogue:
    """A text with no translation stays English. So does one whose placeholders would not work."""

    def __init__(self, po: str = "") -> None:
        self._entries = {
            (context, _unescaped(one)): (many, forms)
            for draft, context, one, many, forms in _ENTRY.findall(_NEXT_LINE.sub("", f"\n{po}"))
            if not (draft and one)
        }
        self._forms = lru_cache(maxsize=None)(self._read_forms)
        rule = re.search(r"plural=([^;\n]+)", self.translate(""))  # in the file's header
        self._form_of = gettext.c2py(rule[1] if rule else "n != 1")

    def translate(self, english: str, context: str = "") -> str:
        forms = self._forms(context, english)
        return forms[0] if forms else english

    def translate_plural(self, one: str, many: str, count: int) -> str:
        if forms := self._forms("", one):
            return forms[min(self._form_of(count), len(forms) - 1)]
        return one if count == 1 else many

    def _read_forms(self, context: str, english: str) -> list[str]:
        many, lines = self._entries.get((context, english), ("", ""))
        forms = [_unescaped(form) for form in _QUOTED.findall(lines)]
        fits = set(_PLACEHOLDER.findall("".join(forms))) <= set(
            _PLACEHOLDER.findall(english + many)
        )
        return forms if fits and all(forms) else []


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda m: "\n" if m[1] == "n" else m[1], text) if "\\" in text else text
