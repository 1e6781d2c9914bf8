"""A race: the same secrets, and a private hunt for each player."""

from collections.abc import Sequence

from game.formats.base import Play, best_finder, check_staff, closing, standing
from game.model.errors import Reason, Refusal
from game.model.frozen import replace
from game.model.values import (
    Ending,
    Format,
    Game,
    Hint,
    Hints,
    Move,
    Request,
    Rules,
    Seat,
    Step,
    Track,
)
from game.text.typed import count

RACE_SECONDS = 3 * 60
ENTRY_SECONDS = 60  # in which a quick finder cannot shut the others out
MOST_ENTRANTS = 500
MOST_SHOWN = 10


class Race(Play):
    contest = True

    def hints(self, rules: Rules) -> Hints:
        return Hints.PRIVATE

    def open(self, game: Game) -> Game:
        return replace(game, deadline=game.started_at + RACE_SECONDS)

    def admit(self, game: Game, seat: Seat, request: Request, now: float) -> None:
        if seat.done:
            raise Refusal(Reason.NO_ATTEMPTS, "You have finished. The result comes at the end.")
        if seat.number > MOST_ENTRANTS:
            raise Refusal(Reason.NOT_ALLOWED, f"This race is full, with {MOST_ENTRANTS} players.")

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

    def close(self, game: Game, seats: Sequence[Seat]) -> Game:
        """Whoever ends a race early cannot win it, or a leader could shut the others out."""
        winner = best_finder([seat for seat in seats if seat.player.id != game.ended_by])
        order = sorted(seats, key=lambda seat: (seat.player != winner, standing(seat)))
        return replace(game, winner=winner, top=tuple(s.player.id for s in order[:MOST_SHOWN]))


def concede(game: Game, seat: Seat) -> Step:
    """End one racer's hunt."""
    if game.rules.format is not Format.RACE or seat.attempts == 0:
        raise Refusal(Reason.NOT_ALLOWED, "You have not entered this race.")
    if seat.done:
        raise Refusal(Reason.NO_ATTEMPTS, "You have finished. The result comes at the end.")
    return Step(replace(game, done=game.done + 1), replace(seat, done=True))


def finish_as_player(game: Game, request: Request, now: float) -> Game:
    check_staff(game, request)
    trusted = request.moderator or request.player.id == game.starter.id
    if not trusted and abs(now - game.started_at) < ENTRY_SECONDS:
        raise Refusal(
            Reason.TOO_SOON,
            f"Others may still enter. In the first minute, only {game.starter.name} "
            "or a member with Manage Messages can finish the race.",
        )
    return finish(game)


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
