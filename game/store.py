"""What the core needs from a database. `storage` provides it."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol, TypeVar

from game.model import Game, Move, Place, Seat, ServerSettings

T = TypeVar("T")


class Errand(StrEnum):
    NEWS = "news"  # post the game as it stands
    BOARD = "board"  # bring an event's board up to date
    ROLE = "role"  # give the winner their role
    WARNING = "warning"  # tell the host that it could not be given


@dataclass(frozen=True, slots=True)
class Notice:
    """Something that the bot owes a channel, kept until it is done."""

    id: int
    game: int
    errand: Errand
    tries: int


class Games(Protocol):
    def first_sight(self, request_id: int, now: float) -> bool:
        """Record a request. False if it was recorded before."""

    def forget_requests(self, before: float, most: int) -> int: ...

    def open_in(self, channel: int) -> Game | None: ...

    def latest_in(self, channel: int) -> Game | None: ...

    def get(self, game_id: int) -> Game | None: ...

    def overdue(self, now: float, most: int) -> list[Place]: ...

    def add(self, game: Game) -> int:
        """Store a new game, and return its id."""

    def save(self, game: Game) -> None: ...

    def seat(self, game_id: int, player: int) -> Seat | None: ...

    def seats(self, game_id: int) -> list[Seat]: ...

    def save_seat(self, game_id: int, seat: Seat) -> None: ...

    def moves(self, game_id: int) -> list[Move]: ...

    def add_move(self, game_id: int, move: Move) -> None: ...

    def was_guessed(self, game_id: int, round: int, value: str, by: int | None) -> bool:
        """By that player, or with None, by anyone."""


class Notices(Protocol):
    """A notice with no due time waits for a request. One that is held is being delivered."""

    def add(
        self, game_id: int, place: Place, errand: Errand, due: float | None, held_until: float = 0
    ) -> Notice:
        """Owe an errand, in place of the same one for this game."""

    def keep(self, game_id: int, place: Place, errand: Errand, due: float) -> None:
        """Owe an errand, unless it is owed already."""

    def due(self, now: float, most: int) -> list[tuple[int, int]]:
        """The id and channel of each notice that is due and not held."""

    def waiting_in(self, channel: int, now: float) -> list[int]:
        """The first few posts that are not held, due or not."""

    def hold(self, notice_id: int, now: float, until: float) -> Notice | None:
        """Take a notice and count a try. None if it is done, or held already."""

    def release(self, notice_id: int, due: float | None) -> None: ...

    def remove(self, notice_id: int) -> None: ...


class Servers(Protocol):
    def settings(self, server: int) -> ServerSettings: ...

    def save(self, server: int, settings: ServerSettings) -> None: ...


class Transaction(Protocol):
    @property
    def games(self) -> Games: ...

    @property
    def notices(self) -> Notices: ...

    @property
    def servers(self) -> Servers: ...


class Store(Protocol):
    """Work runs off the event loop. Both methods raise StorageError if the database fails."""

    async def write(self, channel: int, work: Callable[[Transaction], T]) -> T:
        """Do all of `work` or none, after this channel's earlier work. Returns once durable."""

    async def read(self, work: Callable[[Transaction], T]) -> T:
        """Run `work` on a consistent snapshot, without holding up any write."""
