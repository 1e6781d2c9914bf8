"""What the core needs from a database. `storage` provides it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol, TypeVar

from game.model import Game, Move, Place, Player, Seat, ServerSettings
from game.tally import Entry, Ladder, Span, Standing, Tally

T = TypeVar("T")


def server_queue(server: int) -> int:
    """The queue for a server's own work. Negative, as an old server shares an id with a channel."""
    return -server


@dataclass(frozen=True, slots=True)
class Share:
    """The servers that one process looks after, when several use one database."""

    count: int = 1
    parts: tuple[int, ...] = (0,)

    def holds(self, server: int) -> bool:
        return (server >> 22) % self.count in self.parts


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

    def overdue(self, now: float, most: int, share: Share) -> list[Place]: ...

    def add(self, game: Game) -> int:
        """Store a new game, and return its id."""

    def save(self, game: Game) -> None: ...

    def seat(self, game_id: int, player: int) -> Seat | None: ...

    def seats(self, game_id: int) -> list[Seat]: ...

    def save_seat(self, game_id: int, seat: Seat) -> None: ...

    def moves(self, game_id: int, by: int | None = None) -> list[Move]: ...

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

    def due(self, now: float, most: int, share: Share) -> list[tuple[int, int]]:
        """The id and channel of each notice that is due and not held."""

    def is_due(self, game_id: int) -> bool:
        """Whether any errand of this game is still to be tried."""

    def waiting_in(self, channel: int, now: float) -> list[int]:
        """The first few posts that are not held, due or not."""

    def hold(self, notice_id: int, now: float, until: float) -> Notice | None:
        """Take a notice and count a try. None if it is done, or held already."""

    def release(self, notice_id: int, due: float | None) -> None: ...

    def remove(self, notice_id: int) -> None: ...


class Servers(Protocol):
    def settings(self, server: int) -> ServerSettings: ...

    def enrol(self, server: int) -> ServerSettings:
        """The settings of a server that is about to have data, which must one day be erased."""

    def save(self, server: int, settings: ServerSettings) -> None: ...

    def removals(self, share: Share) -> list[tuple[int, float | None]]:
        """Each server, and since when it has been without the bot."""

    def mark_removed(self, server: int, removed_at: float | None) -> None: ...


class Totals(Protocol):
    def lock(self, server: int) -> None:
        """Keep other channels from changing this server's totals, until the commit."""

    def record(self, server: int, player: int, mode: str) -> Tally: ...

    def records(self, server: int, player: int) -> dict[str, Tally]: ...

    def save_record(
        self, server: int, player: int, mode: str, tally: Tally, now: float
    ) -> None: ...

    def standings(self, server: int, player: int) -> dict[Span, Standing]: ...

    def save_standings(self, server: int, player: Player, new: Mapping[Span, Standing]) -> None: ...

    def entries(self, ladder: Ladder, skip: int, most: int) -> list[Entry]: ...

    def entry(self, ladder: Ladder, player: int) -> Entry | None: ...

    def count(self, ladder: Ladder, first: float, second: float) -> tuple[int, int, int]:
        """How many entries there are, and how many lie above each of two values."""

    def reset(self, server: int, most: int) -> int: ...

    def servers_of(self, player: int) -> list[int]: ...

    def erase(self, server: int, player: int) -> None: ...


class Erasures(Protocol):
    def games_of(self, player: int) -> list[tuple[int, int]]:
        """The id and channel of each game that the player has started or guessed in."""

    def ask(self, game_id: int, player: int) -> None: ...

    def waiting(self, game_id: int) -> list[int]:
        """The players who have asked to be erased from a game."""

    def take(self, game_id: int) -> list[int]:
        """The same, and they wait no longer."""

    def unseat(self, game_id: int, player: int, heir: int) -> None:
        """Remove a player's seat, and put their moves under another id."""

    def erase_game(self, game_id: int) -> None: ...

    def erase_server(self, server: int, before: float, most: int) -> int:
        """Erase some of what a server had before a time. 0 once nothing is left."""


class Gates(Protocol):
    def book(self, name: str, now: float, pause: float) -> float:
        """The time of the next free turn. The one after it comes `pause` later."""


class Transaction(Protocol):
    @property
    def games(self) -> Games: ...

    @property
    def notices(self) -> Notices: ...

    @property
    def servers(self) -> Servers: ...

    @property
    def totals(self) -> Totals: ...

    @property
    def erasures(self) -> Erasures: ...

    @property
    def gates(self) -> Gates: ...


class Store(Protocol):
    """Work may run on any thread. Both methods raise StorageError if the database fails."""

    async def write(self, channel: int, work: Callable[[Transaction], T]) -> T:
        """Do all of `work` or none, after this channel's earlier work. Returns once durable.

        Others wait for it, so it must be quick.
        """

    async def read(self, work: Callable[[Transaction], T]) -> T:
        """Run `work` on a consistent snapshot, without holding up any write."""
