"""Turns: a few players at a table, with their own attempts and public hints."""

from game.formats.base import Play, closing, next_round
from game.model.errors import Reason, Refusal
from game.model.frozen import replace
from game.model.values import (
    Chair,
    Format,
    Game,
    Hint,
    Move,
    Request,
    Round,
    Seat,
    Source,
    Step,
    Track,
)

FEWEST_PLAYERS, MOST_PLAYERS = 2, 4
TURN_SECONDS = 45
MISSES_TO_DROP = 2


class Turns(Play):
    contest = True

    def open(self, game: Game) -> Game:
        hosted = game.rules.source is Source.HOST
        return game if hosted else replace(game, chairs=(Chair(game.starter),))

    def admit(self, game: Game, seat: Seat, request: Request, now: float) -> None:
        if game.turn is None:
            problem = f"This game has not begun. Press Join; {game.starter.name} presses Start."
        elif (playing := game.chairs[game.turn].player).id != seat.player.id:
            problem = f"It is {playing.name}'s turn."
        else:
            return
        raise Refusal(Reason.NOT_ALLOWED, problem)

    def attempts(self, game: Game, seat: Seat | None) -> int:
        mine = (chair for chair in game.chairs if seat and chair.player.id == seat.player.id)
        return sum(chair.attempts for chair in mine)

    def is_last_chance(self, game: Game, seat: Seat) -> bool:
        return sum(attempts_left(chair, game.rules.attempts) for chair in game.chairs) == 1

    def advance(self, game: Game, seat: Seat, move: Move, track: Track, last: bool) -> Step:
        assert game.turn is not None
        attempts = self.attempts(game, seat) + 1
        chairs = _with_chair(game, replace(game.chairs[game.turn], attempts=attempts))
        game = replace(game, track=track, skipped=None, chairs=chairs)
        over = last or move.hint is Hint.CORRECT
        closed = closing(game, seat, move, attempts) if over else None
        return Step(_pass_turn(game, closed, move.at), seat, move, closed)

    def time_out(self, game: Game, now: float) -> Game:
        if game.turn is None:
            return super().time_out(game, now)
        late = game.chairs[game.turn]
        chairs = _with_chair(game, replace(late, missed=late.missed + 1))
        game = replace(game, skipped=game.turn, chairs=chairs)
        if all(map(is_dropped, game.chairs)):
            return super().time_out(game, now)
        closed = None
        if not any(attempts_left(chair, game.rules.attempts) for chair in game.chairs):
            number = game.track.round
            closed = Round(number, game.rules.attempts, game.secrets[number], timed_out=True)
        return _pass_turn(game, closed, now)


def join(game: Game, request: Request, now: float) -> Game:
    _check_lobby(game)
    if game.rules.source is Source.HOST and request.player.id == game.starter.id:
        raise Refusal(Reason.NOT_ALLOWED, "You are the host, so you cannot play.")
    if any(chair.player.id == request.player.id for chair in game.chairs):
        raise Refusal(Reason.REPEATED, f"You are already in. {game.starter.name} presses Start.")
    if len(game.chairs) == MOST_PLAYERS:
        raise Refusal(Reason.NOT_ALLOWED, f"The table is full, with {MOST_PLAYERS} players.")
    chairs = (*game.chairs, Chair(request.player))
    return replace(game, chairs=chairs, active_at=now, deadline=now + game.idle_limit)


def begin(game: Game, request: Request, now: float) -> Game:
    _check_lobby(game)
    if request.player.id != game.starter.id:
        raise Refusal(Reason.NOT_ALLOWED, f"Only {game.starter.name} can start this game.")
    if len(game.chairs) < FEWEST_PLAYERS:
        raise Refusal(Reason.NOT_ALLOWED, f"It takes {FEWEST_PLAYERS} players. Wait for a Join.")
    return replace(game, turn=0, active_at=now, deadline=now + TURN_SECONDS)


def is_dropped(chair: Chair) -> bool:
    return chair.missed >= MISSES_TO_DROP


def attempts_left(chair: Chair, allowed: int) -> int:
    return 0 if is_dropped(chair) else allowed - chair.attempts


def _check_lobby(game: Game) -> None:
    if game.rules.format is not Format.TURNS or game.turn is not None:
        raise Refusal(Reason.NOT_ALLOWED, "This game has already begun.")


def _with_chair(game: Game, changed: Chair) -> tuple[Chair, ...]:
    """The chairs, with `changed` in place of the one whose turn it is."""
    return tuple(changed if n == game.turn else chair for n, chair in enumerate(game.chairs))


def _pass_turn(game: Game, closed: Round | None, now: float) -> Game:
    assert game.turn is not None
    after, size = game.turn + 1, len(game.chairs)
    if closed:
        game = next_round(game, closed, now)
        if game.ending:
            return game
        game = replace(game, chairs=tuple(replace(chair, attempts=0) for chair in game.chairs))
    order = (index % size for index in range(after, after + size))
    turn = next(index for index in order if attempts_left(game.chairs[index], game.rules.attempts))
    return replace(game, turn=turn, deadline=now + TURN_SECONDS)
