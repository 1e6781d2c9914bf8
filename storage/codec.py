"""Frozen values to JSON and back, by their field names.

A field that holds its default is left out. So a release can add fields and still read old rows,
but must never change a default.
"""

import json
from collections.abc import Callable, Collection
from dataclasses import fields, is_dataclass
from enum import Enum
from types import NoneType, UnionType
from typing import Any, Generic, TypeVar, get_args, get_origin, get_type_hints

from game.values import from_fields

T = TypeVar("T")
Convert = Callable[[Any], Any]

_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_from_json = json.JSONDecoder().raw_decode


class Codec(Generic[T]):
    def __init__(self, kind: type[T], without: Collection[str] = ()) -> None:
        """`without` names the fields that have columns of their own."""
        assert is_dataclass(kind)
        hints = get_type_hints(kind)
        kept = [field for field in fields(kind) if field.name not in without]
        pairs = {field.name: _converters(hints[field.name]) for field in kept}
        self._kind = kind
        self._defaults = {field.name: field.default for field in kept}
        self._writers = {name: write for name, (write, _) in pairs.items() if write}
        self._readers = {name: read for name, (_, read) in pairs.items() if read}

    def dump(self, value: T) -> str:
        return _to_json(self._flatten(value))

    def load(self, text: str, **columns: Any) -> T:
        return self._build(_from_json(text)[0], **columns)

    def _flatten(self, value: T) -> dict[str, Any]:
        data = {}
        for name, held in vars(value).items():
            if held is not (default := self._defaults.get(name, held)) and held != default:
                data[name] = self._writers[name](held) if name in self._writers else held
        return data

    def _build(self, data: dict[str, Any], **columns: Any) -> T:
        for name in self._readers.keys() & data:
            data[name] = self._readers[name](data[name])
        return from_fields(self._kind, data, **columns)


def _converters(hint: Any) -> tuple[Convert | None, Convert | None]:
    """How to write and how to read a type; None where JSON holds it as it is."""
    if get_origin(hint) is UnionType:  # `X | None`, where None is the default and never stored
        (hint,) = (option for option in get_args(hint) if option is not NoneType)
    if get_origin(hint) is tuple:
        write, read = _converters(get_args(hint)[0])
        return (
            (lambda items: list(map(write, items))) if write else None,
            (lambda items: tuple(map(read, items))) if read else tuple,
        )
    if isinstance(hint, type) and is_dataclass(hint):
        nested = Codec(hint)
        return nested._flatten, nested._build
    return None, hint if issubclass(hint, Enum) else None
