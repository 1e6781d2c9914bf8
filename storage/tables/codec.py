"""Frozen values to JSON and back, by their field names.

A field that holds its default is left out. So a release can add fields and still read old rows,
but must never change a default.
"""

import json
from collections.abc import Callable, Collection
from dataclasses import fields, is_dataclass
from types import NoneType, UnionType
from typing import Any, Generic, TypeVar, get_args, get_origin, get_type_hints

import msgspec

T = TypeVar("T")
Convert = Callable[[Any], Any]

_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Codec(Generic[T]):
    def __init__(self, kind: type[T], without: Collection[str] = ()) -> None:
        """`without` names the fields that have columns of their own."""
        assert is_dataclass(kind)
        hints = get_type_hints(kind)
        kept = [field for field in fields(kind) if field.name not in without]
        self._kind = kind
        self._defaults = {field.name: field.default for field in kept}
        self._writers = {f.name: write for f in kept if (write := _writer(hints[f.name]))}

    def dump(self, value: T) -> str:
        return _to_json(self._flatten(value))

    def load(self, text: str, **columns: Any) -> T:
        """Raises ValueError or TypeError unless every field has its type."""
        return msgspec.convert(json.loads(text) | columns, self._kind)

    def _flatten(self, value: T) -> dict[str, Any]:
        data = {}
        for name, held in vars(value).items():
            if held is not (default := self._defaults.get(name, held)) and held != default:
                data[name] = self._writers[name](held) if name in self._writers else held
        return data


def _writer(hint: Any) -> Convert | None:
    """None where JSON holds a type as it is."""
    if get_origin(hint) is UnionType:  # `X | None`, where None is the default and never stored
        (hint,) = (option for option in get_args(hint) if option is not NoneType)
    if get_origin(hint) is tuple:
        write = _writer(get_args(hint)[0])
        return (lambda items: list(map(write, items))) if write else None
    return Codec(hint)._flatten if isinstance(hint, type) and is_dataclass(hint) else None
