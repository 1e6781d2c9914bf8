"""Quick ways to make the frozen dataclasses of `game.model`.

Their `__init__` sets one field at a time, which would be the largest cost of a guess. These fill
the instance's dictionary at once, so a class must have no slots, and only plain defaults.
"""

from typing import TYPE_CHECKING

__all__ = ["replace"]

if TYPE_CHECKING:  # mypy checks the field names for this one alone
    from dataclasses import replace
else:

    def replace(value, /, **changes):
        copy = object.__new__(type(value))
        copy.__dict__.update(value.__dict__, **changes)
        return copy
