"""What players may be shown. A view holds no secret that has not been revealed."""

from collections.abc import Sequence
from dataclasses import dataclass

from game import rules
from game.errors import Refusal
from game.model import Ending, Game, Move, Place, Player, Round, Rules, Seat, Step, Track


@dataclass(frozen=True, slots=True)
class Result:
    ending: Ending
    winner: Player | None
    secrets: tuple[str, ...]
    moves: tuple[Move, ...]
    standings: tuple[Seat, ...]


@dataclass(frozen=True, slots=True)
class View:
    """A game at one moment, and the move that led there, if any."""

    game: int
    place: Place
    rules: Rules
    starter: Player
    track: Track
    attempts: int
    deadline: float
    rounds: tuple[Round, ...]
    player: Player | None = None
    move: Move | None = None
    closed: Round | None = None  # the round that this move ended
    result: Result | None = None
    private: bool = False  # for the player who asked, and nobody else
    notice: int | None = None  # set while the channel is owed this view


@dataclass(frozen=True, slots=True)
class Outcome:
    """The answer to a request: views to show, in order, and then the refusal, if it was one.

    A refusal can come with views, when a deadline had passed. A duplicate request gets neither.
    """

    views: tuple[View, ...] = ()
    refusal: Refusal | None = None


def view_of(
    step: Step, result: Result | None = None, *, private: bool = False, notice: int | None = None
) -> View:
    game = step.game
    return View(
        game=game.id,
        place=game.place,
        rules=game.rules,
        starter=game.starter,
        track=game.track,
        attempts=game.track.guesses,
        deadline=game.deadline,
        rounds=game.rounds,
        player=step.seat.player if step.seat else None,
        move=step.move,
        closed=step.closed,
        result=result,
        private=private,
        notice=notice,
    )


def result_of(game: Game, moves: Sequence[Move], seats: Sequence[Seat]) -> Result:
    assert game.ending is not None
    # The rounds that were never reached stay secret: a letters file may be used again.
    secrets = game.secrets[: game.track.round + 1]
    return Result(game.ending, game.winner, secrets, tuple(moves), tuple(rules.standings(seats)))
