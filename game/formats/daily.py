"""A daily puzzle: a race that lasts a day, among any number of players."""

from game.formats.race import Race
from game.model.errors import Reason, Refusal
from game.model.frozen import replace
from game.model.values import Game, Hint, Leader, Move, Request, Seat, Step, Track

MOST_LEADERS = 10


class Daily(Race):
    crowd = True
    announced = False

    def admit(self, game: Game, seat: Seat, request: Request, now: float) -> None:
        if seat.done:
            raise Refusal(Reason.NO_ATTEMPTS, "You have finished today's puzzle. /daily shows it.")

    def advance(self, game: Game, seat: Seat, move: Move, track: Track, last: bool) -> Step:
        if move.hint is Hint.CORRECT:
            finishers = (*game.leaders, Leader(seat.player, track.guesses))
            leaders = sorted(finishers, key=lambda leader: leader.attempts)  # earlier stays ahead
            game = replace(game, solved=game.solved + 1, leaders=tuple(leaders[:MOST_LEADERS]))
        return super().advance(game, seat, move, track, last)
