"""Quick ways to make the frozen dataclasses of `game.model`.

Their `__init__` sets one field at a time, which would be the largest cost of a guess. These fill
the instance's dictionary at once, so a class must have no slots, and only plain defaults.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

__all__ = ["from_fields", "replace"]

T = TypeVar("T")


def from_fields(kind: type[T], fields: Mapping[str, Any], /, **more: Any) -> T:
    value = object.__new__(kind)
    value.__dict__.update(fields, **more)
    return value


if TYPE_CHECKING:  # mypy checks the field names for this one alone
    from dataclasses import replace
else:

    def replace(value, /, **changes):
        copy = object.__new__(type(value))
        copy.__dict__.update(value.__dict__, **changes)
        return copy
