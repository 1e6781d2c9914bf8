"""The translations in a gettext .po file, read as it is, so that nothing has to be compiled.

Babel and polib take several times as long over it, and each start reads all the files.
"""

import gettext
import re

_ENTRY = re.compile(r"\n\s*\n")
_FIELD = re.compile(r'^(msg\w+)(?:\[\d\])?\s+"(.*)"', re.MULTILINE)
_NEXT_LINE = re.compile(r'"[ \t]*\n[ \t]*"')
_ESCAPE = re.compile(r"\\(.)")
_PLACEHOLDER = re.compile(r"\{\w*\}|[{}]")


class Catalogue:
    """A text with no translation stays English. So does one whose placeholders would not work."""

    def __init__(self, po: str = "") -> None:
        self._forms: dict[tuple[str, str], list[str]] = {}
        for entry in _ENTRY.split(_NEXT_LINE.sub("", po)):
            fields = [(key, _unescaped(text)) for key, text in _FIELD.findall(entry)]
            english, forms = dict(fields), [text for key, text in fields if key == "msgstr"]
            is_draft = "#, fuzzy" in entry and english.get("msgid")
            if forms and all(forms) and not is_draft and _fits(english, forms):
                self._forms[english.get("msgctxt", ""), english.get("msgid", "")] = forms
        rule = re.search(r"plural=([^;\n]+)", self.translate(""))  # in the file's header
        self._form_of = gettext.c2py(rule[1] if rule else "n != 1")

    def translate(self, english: str, context: str = "") -> str:
        forms = self._forms.get((context, english))
        return forms[0] if forms else english

    def translate_plural(self, one: str, many: str, count: int) -> str:
        if forms := self._forms.get(("", one)):
            return forms[min(self._form_of(count), len(forms) - 1)]
        return one if count == 1 else many


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda m: "\n" if m[1] == "n" else m[1], text) if "\\" in text else text


def _fits(english: dict[str, str], forms: list[str]) -> bool:
    known = english.get("msgid", "") + english.get("msgid_plural", "")
    return set(_PLACEHOLDER.findall("".join(forms))) <= set(_PLACEHOLDER.findall(known))
