"""The values that a game is made of. All are frozen, and none grows with the number of moves.

Field names and enum values are the stored format: add fields with defaults, and rename nothing.
Times are seconds since the epoch, by the bot's clock. Rounds count from 0.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from game.text.typed import storable


class Venue(StrEnum):
    SERVER = "server"
    DIRECT = "direct"  # one player, alone with the bot
    GUEST = "guest"  # the bot can only answer: a user install, or a server without its bot user


class Source(StrEnum):
    RANDOM = "random"
    FILE = "file"
    HOST = "host"


class Format(StrEnum):
    TOGETHER = "together"
    SOLO = "solo"
    RACE = "race"
    TURNS = "turns"
    EVENT = "event"
    DAILY = "daily"


class Hints(StrEnum):
    """Who is told which way a miss was wrong."""

    NONE = "none"
    PRIVATE = "private"
    PUBLIC = "public"


class Hint(StrEnum):
    """Where the secret lies, seen from the guess."""

    HIGHER = "higher"
    LOWER = "lower"
    CORRECT = "correct"
    MISS = "miss"  # wrong, with no direction given


class Ending(StrEnum):
    PLAYED_OUT = "played_out"
    GAVE_UP = "gave_up"  # by its starter
    ABANDONED = "abandoned"  # by someone else, once it had gone quiet
    STOPPED = "stopped"  # by someone else, while it was being played
    EXPIRED = "expired"


@dataclass(frozen=True)
class Place:
    """Where a game is played. A channel has at most one open game."""

    channel: int
    server: int = 0
    venue: Venue = Venue.DIRECT


@dataclass(frozen=True)
class Player:
    id: int
    name: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", storable(self.name))


@dataclass(frozen=True)
class Request:
    """Who asks for something, and where."""

    place: Place
    player: Player
    id: int | None = None  # a second request with the same id does nothing
    game: int | None = None  # refuse unless this is the open game
    round: int | None = None  # refuse a guess unless this round is being played
    moderator: bool = False
    roles: frozenset[int] = frozenset()
    typed: bool = False  # a plain message, which may be only chat


@dataclass(frozen=True)
class ServerSettings:
    idle_minutes: int = 30
    zone: str = "UTC"
    typed_channels: tuple[int, ...] = ()


@dataclass(frozen=True)
class EventTerms:
    prize: str = ""
    minutes: int = 60
    cooldown: int = 5
    hints: Hints = Hints.NONE
    required_role: int = 0
    winner_role: int = 0
    repeat: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "prize", storable(self.prize))


@dataclass(frozen=True)
class Rules:
    """The options of a game. `make_rules` fills in a mode's defaults and checks them."""

    mode: str
    attempts: int
    low: int = 1
    high: int = 100
    rounds: int = 1
    source: Source = Source.RANDOM
    format: Format = Format.TOGETHER
    event: EventTerms | None = None


@dataclass(frozen=True)
class Track:
    """One hunt for a secret: how far it has got, and the guesses that hem the secret in."""

    round: int = 0
    guesses: int = 0
    floors: tuple[str, ...] = ()  # answered "higher": the nearest two, nearest first
    ceilings: tuple[str, ...] = ()  # answered "lower": the same


@dataclass(frozen=True)
class Round:
    """How the hunt for one secret came out."""

    number: int
    attempts: int
    secret: str  # empty for a racer who missed it
    finder: Player | None = None
    timed_out: bool = False  # so no answer to a guess has shown its secret


class Move(NamedTuple):
    number: int
    player: int
    round: int
    guess: str
    hint: Hint
    at: float


@dataclass(frozen=True)
class Seat:
    """One player's part in one game."""

    player: Player
    number: int  # in order of first guess, from 1
    attempts: int = 0
    found: int = 0
    found_on: int = 0  # the move of the latest find
    track: Track = field(default=Track())  # where hints are private
    done: bool = False
    guessed_at: float = 0
    # Added up guess by guess, so that a game ends without reading its moves:
    skill: int = 0  # summed over the graded guesses
    graded: int = 0
    finds: tuple[int, ...] = ()  # the length of each hunt that this player ended


@dataclass(frozen=True)
class Chair:
    """A place at the table in a game of turns."""

    player: Player
    attempts: int = 0  # in this round
    missed: int = 0


@dataclass(frozen=True)
class Leader:
    player: Player
    attempts: int


@dataclass(frozen=True)
class Nearest:
    player: Player
    guess: str
    distance: int


@dataclass(frozen=True)
class Game:
    id: int
    place: Place
    rules: Rules
    starter: Player
    secrets: tuple[str, ...] = field(repr=False)
    started_at: float
    active_at: float
    deadline: float
    idle_limit: float
    track: Track = field(default=Track())
    rounds: tuple[Round, ...] = ()
    moves: int = 0
    players: int = 0
    last_player: int = 0
    echo: str = field(default="", repr=False)  # the secret that was found last
    echo_at: float = 0
    ending: Ending | None = None
    winner: Player | None = None
    salt: str = field(default="", repr=False)
    lie: int = field(default=0, repr=False)  # which guess of a hunt gets a false hint, from 1
    scored: bool = False  # whether its seats hold their scores, as those of format 1 do not
    staff_only: bool = False  # a moderator chose the secret, so only staff may end it
    ended_by: int = 0  # the player who ended it early
    # A race, or a daily:
    done: int = 0
    top: tuple[int, ...] = ()  # the players that a race's result shows, in order
    # Turns:
    chairs: tuple[Chair, ...] = ()
    turn: int | None = None  # None while players are joining
    skipped: int | None = None  # the chair that has just missed its turn
    # An event:
    nearest: Nearest | None = field(default=None, repr=False)
    board: int = 0  # the message that is kept up to date
    role_problem: str = ""
    # A daily:
    puzzle: int = 0  # its number in its server, from 1
    last_word: str = ""  # of the puzzle before
    solved: int = 0
    leaders: tuple[Leader, ...] = ()


class Step(NamedTuple):
    """What a rule did: the game as it now is, and all else that changed."""

    game: Game
    seat: Seat | None = None
    move: Move | None = None
    closed: Round | None = None
