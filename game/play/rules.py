"""The transitions that all games share, as pure functions. `formats` holds what differs.

Invariants:
- A rule returns a new game or raises a Refusal; it changes nothing.
- The time and the random source are arguments, and all randomness is drawn in `start`.
- An open game always has a deadline, so every game ends.
- Whether a guess is refused, and how, never depends on the secret.
"""

import re
from collections.abc import Callable, Sequence

from game.formats import format_of
from game.formats.base import check_staff
from game.model import tracks
from game.model.errors import NeedsBot, Reason, Refusal
from game.model.frozen import replace
from game.model.spaces import Numbers
from game.model.values import (
    Ending,
    Format,
    Game,
    Hint,
    Hints,
    Move,
    Place,
    Player,
    Request,
    Rules,
    Seat,
    Source,
    Step,
    Venue,
)
from game.modes.base import mode_of, space_of
from game.play import grading
from game.text.typed import count, tidy

Draw = Callable[[int], int]  # a random whole number from 0 up to, but without, its argument

QUIET_AFTER = 3 * 60
OLD_AFTER = 15 * 60
# Nobody reads a result and answers it this fast, so the same value was meant for the old round.
ECHO_SECONDS = 2
SALT_BITS = 128


def check_place(place: Place, rules: Rules) -> None:
    if format_of(rules).contest and place.venue is not Venue.SERVER:
        raise NeedsBot(
            Reason.BAD_OPTIONS,
            "That needs a server that has Hunch as a member, to announce the result. "
            "Here, play together or solo.",
        )
    if rules.source is Source.HOST and place.venue is Venue.DIRECT:
        raise Refusal(Reason.BAD_OPTIONS, "A host cannot guess, and nobody else is here.")


def has_host(rules: Rules) -> bool:
    """Such a game is sealed, and its starter cannot play."""
    return rules.source is Source.HOST or rules.format is Format.EVENT


def split_secrets(rules: Rules, text: str) -> list[str]:
    """What a host typed, as one text for each round."""
    if rules.rounds == 1:
        return [text]
    parts = re.split(r"[ ,;]+", tidy(text))
    return list(parts[0]) if len(parts) == 1 else parts


def start(
    request: Request, rules: Rules, secrets: Sequence[str], now: float, draw: Draw, idle: float
) -> Game:
    """A new game, which gets its id from the store."""
    check_place(request.place, rules)
    space = space_of(rules)
    given = 0 if rules.source is Source.RANDOM else rules.rounds
    if len(secrets) != given:
        wanted = count(given, mode_of(rules).noun)
        raise Refusal(Reason.BAD_OPTIONS, f"This game takes {wanted}, not {len(secrets)}.")
    chosen = [space.parse(secret) for secret in secrets]
    chosen = chosen or [space.at(draw(space.size)) for _ in range(rules.rounds)]
    game = Game(
        id=0,
        place=request.place,
        rules=rules,
        starter=request.player,
        secrets=tuple(chosen),
        salt=f"{draw(2**SALT_BITS):032x}" if has_host(rules) else "",
        lie=1 + draw(rules.attempts) if mode_of(rules).lies else 0,
        started_at=now,
        active_at=now,
        deadline=now + idle,
        idle_limit=idle,
        scored=True,
        staff_only=request.moderator and rules.source is not Source.RANDOM,
    )
    return format_of(rules).open(game)


def repeat(game: Game, now: float, draw: Draw) -> Game:
    """The next round of an event that has ended."""
    following = start(Request(game.place, game.starter), game.rules, (), now, draw, game.idle_limit)
    return replace(following, echo=game.secrets[0], echo_at=now) if game.rounds else following


def takes_typed_guesses(rules: Rules) -> bool:
    """A typed guess and its answer are in plain sight, which private hints must not be."""
    numbers = isinstance(space_of(rules), Numbers)
    return numbers and format_of(rules).hints(rules) is not Hints.PRIVATE


def is_unlisted(game: Game) -> bool:
    """Whether the secret is outside the dictionary: a host's own word, or one dropped from it.

    The board says so, and any letters are then a guess.
    """
    return not all(map(space_of(game.rules).is_listed, game.secrets))


def read_guess(game: Game, seat: Seat, request: Request, text: str, now: float) -> str:
    """The value that `text` stands for, if this player may guess now."""
    play = format_of(game.rules)
    if has_host(game.rules) and seat.player.id == game.starter.id:
        raise Refusal(Reason.NOT_ALLOWED, "You are the host, so you cannot guess.")
    round = play.track(game, seat).round
    if request.round not in (None, round):
        raise too_late(game)
    play.admit(game, seat, request, now)
    space = space_of(game.rules)
    value = space.parse(text)
    if not (space.is_listed(value) or is_unlisted(game)):
        raise Refusal(
            Reason.OUT_OF_RANGE, "That is not in Hunch's dictionary. Type an English word."
        )
    echoed = value == game.echo and abs(now - game.echo_at) < ECHO_SECONDS
    if echoed and not (game.rounds and seat.player.id == game.last_player):
        raise too_late(game)
    return value


def guess(game: Game, seat: Seat, value: str, now: float, *, repeated: bool) -> Step:
    """Count a value that `read_guess` let through."""
    if repeated and not mode_of(game.rules).lies:  # against a liar, asking twice is a tactic
        raise Refusal(Reason.REPEATED, f"{value} has already been guessed. Try another one.")
    rules, play, space = game.rules, format_of(game.rules), space_of(game.rules)
    track, last = play.track(game, seat), play.is_last_chance(game, seat)
    secret = game.secrets[track.round]
    found = value == secret
    if found:
        hint = Hint.CORRECT
    elif play.hints(rules) is Hints.NONE or (last and not mode_of(rules).hints_last_miss):
        hint = Hint.MISS
    else:
        higher, lying = space.key(value) < space.key(secret), track.guesses + 1 == game.lie
        hint = Hint.HIGHER if higher != lying else Hint.LOWER
    move = Move(game.moves + 1, seat.player.id, track.round, value, hint, now)
    seat = replace(
        grading.scored(seat, rules, track, move),
        attempts=seat.attempts + 1,
        found=seat.found + found,
        found_on=move.number if found else seat.found_on,
    )
    game = replace(
        game,
        moves=move.number,
        players=max(game.players, seat.number),
        last_player=move.player,
        active_at=now,
    )
    return play.advance(game, seat, move, tracks.narrow(track, space, value, hint), last)


def give_up(game: Game, request: Request, now: float) -> Game:
    if game.rules.format is Format.EVENT:
        raise Refusal(Reason.NOT_ALLOWED, "An event ends with a hit, its deadline or /event stop.")
    game = replace(game, ended_by=request.player.id)
    if request.player.id == game.starter.id:
        return replace(game, ending=Ending.GAVE_UP)
    check_staff(game, request)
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


def close(game: Game, seats: Sequence[Seat]) -> Game:
    """Name the winner, if any, of a game that has just ended.

    It then names only its starter and players with a seat, who are those that an erasure finds.
    """
    return replace(format_of(game.rules).close(game, seats), ended_by=0, chairs=(), leaders=())


def last_finder(game: Game) -> Player | None:
    return game.rounds[-1].finder if game.rounds else None


def too_late(game: Game) -> Refusal:
    """For a guess that was meant for a round that is over."""
    finder = last_finder(game)
    cause = f"{finder.name} got there first" if finder else "that round is over"
    return Refusal(Reason.LATE, f"Too late: {cause}. Your guess was not counted; see /status.")
