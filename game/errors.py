"""The ways in which a request can come to nothing."""

from enum import StrEnum


class Reason(StrEnum):
    UNREADABLE = "unreadable"
    OUT_OF_RANGE = "out_of_range"
    REPEATED = "repeated"
    NO_GAME = "no_game"
    GAME_OPEN = "game_open"
    STALE = "stale"
    LATE = "late"
    NOT_ALLOWED = "not_allowed"
    TOO_SOON = "too_soon"
    NO_ATTEMPTS = "no_attempts"
    BAD_OPTIONS = "bad_options"
    BAD_FILE = "bad_file"


class Refusal(Exception):
    """A request turned down, at no cost. Its text is plain, and says what would work."""

    def __init__(self, reason: Reason, message: str) -> None:
        super().__init__(message)
        self.reason = reason


class BadOption(Refusal, ValueError):
    """An option that makes no game."""

    def __init__(self, message: str) -> None:
        super().__init__(Reason.BAD_OPTIONS, message)


class NeedsBot(Refusal):
    """It would work if the bot were added to the server."""


class StorageError(Exception):
    """The store could not do the work, and kept none of it, unless this is an InDoubt."""


class InDoubt(StorageError):
    """The database was lost during a commit, so it kept either all of the work or none."""
