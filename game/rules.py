"""Every transition of a game, as pure functions. The time and the random source are arguments.

Invariants:
- A rule returns a new game or raises a Refusal; it changes nothing.
- All randomness is drawn in `start`.
- An open game always has a deadline, so every game ends.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from game import tracks
from game.errors import Reason, Refusal
from game.model import (
    Ending,
    Game,
    Hint,
    Move,
    Request,
    Round,
    Rules,
    Seat,
    Source,
    Step,
    Track,
)
from game.modes import mode_of, space_of
from game.text import count

Draw = Callable[[int], int]  # a random whole number from 0 up to, but without, its argument

IDLE_LIMIT = 30 * 60
QUIET_AFTER = 3 * 60
OLD_AFTER = 15 * 60
# Nobody reads a result and answers it this fast, so the same value was meant for the old round.
ECHO_SECONDS = 2


def start(
    request: Request, rules: Rules, secrets: Sequence[str], now: float, draw: Draw, idle: float
) -> Game:
    """A new game, which gets its id from the store."""
    space = space_of(rules)
    given = 0 if rules.source is Source.RANDOM else rules.rounds
    if len(secrets) != given:
        raise Refusal(Reason.BAD_OPTIONS, f"This game takes {count(given, 'secret')}.")
    chosen = [space.parse(secret) for secret in secrets]
    chosen = chosen or [space.at(draw(space.size)) for _ in range(rules.rounds)]
    return Game(0, request.place, rules, request.player, tuple(chosen), now, now, now + idle, idle)


def read_guess(game: Game, request: Request, text: str, now: float) -> str:
    """The value that `text` stands for, if this player may guess now."""
    if request.round not in (None, game.track.round):
        raise too_late(game)
    value = space_of(game.rules).parse(text)
    echoed = value == game.echo and abs(now - game.echo_at) < ECHO_SECONDS
    if echoed and request.player.id != game.last_player:
        raise too_late(game)
    return value


def guess(game: Game, seat: Seat, value: str, now: float, *, repeated: bool) -> Step:
    """Count a value that `read_guess` let through."""
    if repeated:
        raise Refusal(Reason.REPEATED, f"{value} has already been guessed. Try another one.")
    rules, space = game.rules, space_of(game.rules)
    secret = game.secrets[game.track.round]
    found = value == secret
    last = game.track.guesses + 1 == rules.attempts
    if found:
        hint = Hint.CORRECT
    elif last and not mode_of(rules).hints_last_miss:
        hint = Hint.MISS
    else:
        hint = Hint.HIGHER if space.key(value) < space.key(secret) else Hint.LOWER
    move = Move(game.moves + 1, seat.player.id, game.track.round, value, hint, now)
    seat = replace(
        seat,
        attempts=seat.attempts + 1,
        found=seat.found + found,
        found_on=move.number if found else seat.found_on,
    )
    game = replace(
        game,
        track=tracks.narrow(game.track, space, value, hint),
        moves=move.number,
        players=max(game.players, seat.number),
        last_player=move.player,
        active_at=now,
        deadline=now + game.idle_limit,
    )
    if not (found or last):
        return Step(game, seat, move)
    closed = Round(move.round, game.track.guesses, secret, seat.player if found else None)
    return Step(_next_round(game, closed, now), seat, move, closed)


def _next_round(game: Game, closed: Round, now: float) -> Game:
    rounds = (*game.rounds, closed)
    if len(rounds) == game.rules.rounds:
        return replace(game, rounds=rounds, ending=Ending.PLAYED_OUT)
    echo = closed.secret if closed.finder else ""
    return replace(game, rounds=rounds, track=Track(len(rounds)), echo=echo, echo_at=now)


def give_up(game: Game, request: Request, now: float) -> Game:
    if request.player.id == game.starter.id:
        return replace(game, ending=Ending.GAVE_UP)
    if now - game.active_at >= QUIET_AFTER:
        return replace(game, ending=Ending.ABANDONED)
    if request.moderator or now - game.started_at >= OLD_AFTER:
        return replace(game, ending=Ending.STOPPED)
    raise Refusal(
        Reason.NOT_ALLOWED,
        f"Only {game.starter.name} or a member with Manage Messages can end this game now. "
        f"Anyone can after {QUIET_AFTER // 60} minutes with no guess, "
        f"or once it is {OLD_AFTER // 60} minutes old.",
    )


def time_out(game: Game, now: float) -> Game:
    """What the passing of its deadline does to a game."""
    return replace(game, ending=Ending.EXPIRED)


def standings(seats: Sequence[Seat]) -> list[Seat]:
    """Most secrets found first, then fewest attempts, then earliest."""
    return sorted(seats, key=lambda seat: (-seat.found, seat.attempts, seat.found_on, seat.number))


def crown(game: Game, seats: Sequence[Seat]) -> Game:
    """Name the winner, if any, of a game that has just ended."""
    if game.ending is Ending.PLAYED_OUT and seats and (best := standings(seats)[0]).found:
        return replace(game, winner=best.player)
    return game


def too_late(game: Game) -> Refusal:
    """For a guess that was meant for a round that is over."""
    finder = game.winner or (game.rounds[-1].finder if game.rounds else None)
    cause = f"{finder.name} got there first" if finder else "that round is over"
    return Refusal(Reason.LATE, f"Too late: {cause}. Your guess was not counted; see /status.")
