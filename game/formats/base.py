"""The formats with one pool of attempts, and the behaviour that the others start from."""

from collections.abc import Sequence
from math import ceil

from game.model.errors import Reason, Refusal
from game.model.frozen import replace
from game.model.values import (
    Ending,
    Game,
    Hint,
    Hints,
    Move,
    Player,
    Request,
    Round,
    Rules,
    Seat,
    Step,
    Track,
)
from game.text.typed import count

PAUSE_BETWEEN_OWN_GUESSES = 5


class Play:
    contest = False  # a result has rivals waiting on it, so it needs a server to be announced in
    crowd = False  # there may be too many seats and moves to load
    announced = True  # it has a channel, which is told when a deadline passes

    def hints(self, rules: Rules) -> Hints:
        return Hints.PUBLIC

    def open(self, game: Game) -> Game:
        return game

    def admit(self, game: Game, seat: Seat, request: Request, now: float) -> None:
        """Raise a Refusal unless this player may guess now."""

    def track(self, game: Game, seat: Seat | None) -> Track:
        """What a player has been told; with no seat, what everyone has."""
        return game.track

    def attempts(self, game: Game, seat: Seat | None) -> int:
        """How much of this round's allowance the player has used."""
        return game.track.guesses

    def is_last_chance(self, game: Game, seat: Seat) -> bool:
        """Whether nobody could use the hint, if this player missed now."""
        return self.attempts(game, seat) + 1 == game.rules.attempts

    def advance(self, game: Game, seat: Seat, move: Move, track: Track, last: bool) -> Step:
        """Go on from a move that is counted in `game` and `seat`, and has led to `track`."""
        game = replace(game, track=track, deadline=move.at + game.idle_limit)
        if move.hint is not Hint.CORRECT and not last:
            return Step(game, seat, move)
        closed = closing(game, seat, move, track.guesses)
        return Step(next_round(game, closed, move.at), seat, move, closed)

    def time_out(self, game: Game, now: float) -> Game:
        return replace(game, ending=Ending.EXPIRED)

    def close(self, game: Game, seats: Sequence[Seat]) -> Game:
        """Name the winner, if any, of a game that has just ended."""
        return (
            replace(game, winner=best_finder(seats)) if game.ending is Ending.PLAYED_OUT else game
        )


class Together(Play):
    def admit(self, game: Game, seat: Seat, request: Request, now: float) -> None:
        if game.players > 1 and game.last_player == seat.player.id:
            wait_for(PAUSE_BETWEEN_OWN_GUESSES, game.active_at, now, "Give the others a chance.")


class Solo(Play):
    def admit(self, game: Game, seat: Seat, request: Request, now: float) -> None:
        if seat.player.id != game.starter.id:
            raise Refusal(
                Reason.NOT_ALLOWED,
                f"Only {game.starter.name} guesses in this solo game. "
                "Start your own in another channel or a thread.",
            )


def standing(seat: Seat) -> tuple[int, ...]:
    """Most secrets found first, then fewest attempts, then earliest."""
    return -seat.found, seat.attempts, seat.found_on, seat.number


def best_finder(seats: Sequence[Seat]) -> Player | None:
    best = min(seats, key=standing, default=None)
    return best.player if best and best.found else None


def check_staff(game: Game, request: Request) -> None:
    if game.staff_only and not (request.moderator or request.player.id == game.starter.id):
        raise Refusal(
            Reason.NOT_ALLOWED,
            f"{game.starter.name} is hosting this game. "
            "Only they or a member with Manage Messages can end it.",
        )


def closing(game: Game, seat: Seat, move: Move, attempts: int) -> Round:
    finder = seat.player if move.hint is Hint.CORRECT else None
    return Round(move.round, attempts, game.secrets[move.round], finder)


def next_round(game: Game, closed: Round, now: float) -> Game:
    rounds = (*game.rounds, closed)
    if len(rounds) == game.rules.rounds:
        return replace(game, rounds=rounds, ending=Ending.PLAYED_OUT)
    echo = closed.secret if closed.finder else ""
    return replace(game, rounds=rounds, track=Track(len(rounds)), echo=echo, echo_at=now)


def wait_for(pause: float, since: float, now: float, why: str) -> None:
    # abs(): a clock that has been set back must not stretch the pause.
    if (left := pause - abs(now - since)) > 0:
        raise Refusal(Reason.TOO_SOON, f"{why} Guess again in {count(ceil(left), 'second')}.")
