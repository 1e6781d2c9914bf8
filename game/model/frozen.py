"""`replace`, for the frozen structs that the rules work on."""

from typing import TYPE_CHECKING

__all__ = ["replace"]

if TYPE_CHECKING:  # mypy checks the field names for this one alone
    from dataclasses import replace
else:
    from msgspec.structs import replace
