"""What players may be shown: their own moves, the public hints, and what has been revealed."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

from game.formats import format_of
from game.formats.base import standing
from game.model.errors import Refusal
from game.model.values import (
    Chair,
    Ending,
    Game,
    Hints,
    Move,
    Nearest,
    Place,
    Player,
    Round,
    Rules,
    Seat,
    Step,
    Track,
)
from game.play.rules import is_unlisted
from game.services.store import Notice


@dataclass(frozen=True, slots=True)
class Result:
    ending: Ending
    winner: Player | None
    secrets: tuple[str, ...]
    moves: tuple[Move, ...]  # these two hold only the best ten of a race, and nobody of an event
    standings: tuple[Seat, ...]
    proof: str  # the text whose SHA-256 is the seal
    lie: int  # which guess of a hunt was to get a false hint, or 0
    nearest: Nearest | None
    role_problem: str


class View(NamedTuple):
    """A game at one moment, and the move that led there, if any."""

    game: int
    place: Place
    rules: Rules
    starter: Player
    track: Track
    attempts: int
    deadline: float
    rounds: tuple[Round, ...]
    players: int
    guesses: int
    finished: int  # how many racers are done
    chairs: tuple[Chair, ...]
    turn: int | None
    skipped: int | None
    unlisted: bool  # the secret is outside the dictionary
    seal: str
    board: int
    player: Player | None
    done: bool  # whether this racer is
    move: Move | None
    closed: Round | None  # the round that this move ended
    result: Result | None
    private: bool  # for the player who asked, and nobody else
    notice: Notice | None  # set while the channel is owed this view


@dataclass(frozen=True, slots=True)
class Outcome:
    """The answer to a request: views to show, in order, and then the refusal, if it was one.

    A refusal can come with views, when a deadline had passed. A duplicate request gets neither.
    """

    views: tuple[View, ...] = ()
    refusal: Refusal | None = None


def view_of(
    step: Step, result: Result | None = None, *, private: bool = False, notice: Notice | None = None
) -> View:
    game, seat, play = step.game, step.seat, format_of(step.game.rules)
    if seat and not result and play.hints(game.rules) is not Hints.PUBLIC:
        private = True
    return View(
        game=game.id,
        place=game.place,
        rules=game.rules,
        starter=game.starter,
        track=play.track(game, seat),
        attempts=play.attempts(game, seat),
        deadline=game.deadline,
        rounds=game.rounds,
        players=game.players,
        guesses=game.moves,
        finished=game.done,
        chairs=game.chairs,
        turn=game.turn,
        skipped=game.skipped,
        unlisted=is_unlisted(game),
        seal=sha256(_proof(game).encode()).hexdigest() if game.salt else "",
        board=game.board,
        player=seat.player if seat else None,
        done=seat.done if seat else False,
        move=step.move,
        closed=step.closed,
        result=result,
        private=private,
        notice=notice,
    )


def result_of(game: Game, moves: Sequence[Move], seats: Sequence[Seat]) -> Result:
    assert game.ending is not None
    return Result(
        ending=game.ending,
        winner=game.winner,
        secrets=reached_secrets(game, moves),
        moves=tuple(moves),
        standings=tuple(seats if game.top else sorted(seats, key=standing)),
        proof=_proof(game) if game.salt else "",
        lie=game.lie,
        nearest=game.nearest if game.winner else None,
        role_problem=game.role_problem,
    )


def reached_secrets(game: Game, moves: Sequence[Move]) -> tuple[str, ...]:
    """The rounds that nobody reached stay secret, as a letters file may be used again."""
    reached = max((game.track.round, *(move.round for move in moves)))
    return game.secrets[: reached + 1]


def _proof(game: Game) -> str:
    return f"{','.join(game.secrets)}:{game.salt}"
