"""The rules of Hunch. This package knows nothing of Discord or SQL, and prints nothing.

The names in `__all__` are the public API (docs/architecture.md); its modules are internal.
"""

from game.formats.event import make_event
from game.model.errors import Reason, Refusal, StorageError
from game.model.values import (
    Ending,
    EventTerms,
    Format,
    Hint,
    Hints,
    Place,
    Player,
    Request,
    Source,
    Venue,
)
from game.modes.base import NUMBER_OF_GUESSES, make_rules
from game.play.views import Outcome, View
from game.registry import Registry

__all__ = [
    "NUMBER_OF_GUESSES",
    "Ending",
    "EventTerms",
    "Format",
    "Hint",
    "Hints",
    "Outcome",
    "Place",
    "Player",
    "Reason",
    "Refusal",
    "Registry",
    "Request",
    "Source",
    "StorageError",
    "Venue",
    "View",
    "make_event",
    "make_rules",
]
