"""What the commands need from Discord. `bot.py` provides it, since `cli` does not know Discord."""

from collections.abc import Sequence
from typing import Protocol


class Application(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def may_read_messages(self) -> bool: ...

    @property
    def endpoint_problem(self) -> str | None: ...

    @property
    def install_problems(self) -> Sequence[str]: ...


class Portal(Protocol):
    """Both methods raise Fatal if Discord refuses, or cannot be reached."""

    def look_up(self, token: str) -> Application: ...

    def set_installs(self, token: str, typed_guesses: bool) -> None: ...
