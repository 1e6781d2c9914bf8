"""A race: the same secrets, and a private hunt for each player."""

from game.errors import Reason, Refusal
from game.formats.shared import Play, closing
from game.model import Ending, Format, Game, Hint, Hints, Move, Request, Rules, Seat, Step, Track
from game.text import count
from game.values import replace

RACE_SECONDS = 3 * 60


class Race(Play):
    contest = True

    def hints(self, rules: Rules) -> Hints:
        return Hints.PRIVATE

    def open(self, game: Game) -> Game:
        return replace(game, deadline=game.started_at + RACE_SECONDS)

    def admit(self, game: Game, seat: Seat, request: Request, now: float) -> None:
        if seat.done:
            raise Refusal(Reason.NO_ATTEMPTS, "You have finished. The result comes at the end.")

    def track(self, game: Game, seat: Seat | None) -> Track:
        return seat.track if seat else Track()

    def attempts(self, game: Game, seat: Seat | None) -> int:
        return self.track(game, seat).guesses

    def advance(self, game: Game, seat: Seat, move: Move, track: Track, last: bool) -> Step:
        if move.hint is not Hint.CORRECT and not last:
            return Step(game, replace(seat, track=track), move)
        closed = closing(game, seat, move, track.guesses)
        if not closed.finder:
            closed = replace(closed, secret="")  # the others are still looking
        if track.round + 1 < game.rules.rounds:
            return Step(game, replace(seat, track=Track(track.round + 1)), move, closed)
        seat = replace(seat, track=track, done=True)
        return Step(replace(game, done=game.done + 1), seat, move, closed)

    def time_out(self, game: Game, now: float) -> Game:
        return replace(game, ending=Ending.PLAYED_OUT)


def finish(game: Game) -> Game:
    if game.rules.format is not Format.RACE:
        raise Refusal(Reason.NOT_ALLOWED, "Only a race can be finished early.")
    if game.players == 0:
        raise Refusal(Reason.NOT_ALLOWED, "Nobody has entered yet. Make a guess to join.")
    if racing := game.players - game.done:
        raise Refusal(
            Reason.NOT_ALLOWED,
            f"Waiting for {count(racing, 'player')}. Finish works once every entrant is done.",
        )
    return replace(game, ending=Ending.PLAYED_OUT)
