"""An event: a giveaway for a crowd, which the first hit wins, or else the nearest guess."""

from collections.abc import Sequence

from game.formats.base import Play, closing, next_round, wait_for
from game.model import tracks
from game.model.errors import Reason, Refusal
from game.model.frozen import replace
from game.model.values import (
    Ending,
    EventTerms,
    Format,
    Game,
    Hint,
    Hints,
    Move,
    Nearest,
    Request,
    Rules,
    Seat,
    Step,
    Track,
)
from game.modes.base import NUMBER, check_choice, check_range, make_rules, space_of
from game.text.typed import count

ATTEMPTS_WITHOUT_HINTS = 10
MOST_MINUTES = 14 * 24 * 60
LONGEST_COOLDOWN = 24 * 60 * 60
LONGEST_PRIZE = 200


def make_event(
    terms: EventTerms, *, low: int = 1, high: int = 1000, attempts: int | None = None
) -> Rules:
    """The rules of an event. Raises a Refusal for options that make none."""
    check_range("minutes", terms.minutes, 1, MOST_MINUTES)
    check_range("cooldown", terms.cooldown, 0, LONGEST_COOLDOWN)
    check_range("The length of prize", len(terms.prize), 0, LONGEST_PRIZE)
    terms = replace(terms, hints=check_choice("hints", terms.hints, Hints))
    if attempts is None:
        # Well short of a certain win: a tenth of the range, or with hints, half of halving.
        sure = _attempts_to_be_sure(terms.hints, high - low + 1)
        fair = min(sure // 10, ATTEMPTS_WITHOUT_HINTS) if terms.hints is Hints.NONE else sure // 2
        attempts = max(fair, 1)
    rules = make_rules(NUMBER.name, low=low, high=high, attempts=attempts)
    return replace(rules, format=Format.EVENT, event=terms)


def is_sure_win(rules: Rules) -> bool:
    """Whether the first player can win for certain."""
    return rules.attempts >= _attempts_to_be_sure(terms_of(rules).hints, space_of(rules).size)


def _attempts_to_be_sure(hints: Hints, size: int) -> int:
    return size if hints is Hints.NONE else size.bit_length()


def terms_of(rules: Rules) -> EventTerms:
    if rules.event is None:
        raise Refusal(Reason.NO_GAME, "The game here is not an event. /giveup ends it.")
    return rules.event


class Event(Play):
    contest = crowd = True

    def hints(self, rules: Rules) -> Hints:
        return terms_of(rules).hints

    def open(self, game: Game) -> Game:
        return replace(game, deadline=game.started_at + terms_of(game.rules).minutes * 60)

    def admit(self, game: Game, seat: Seat, request: Request, now: float) -> None:
        terms = terms_of(game.rules)
        if terms.required_role and terms.required_role not in request.roles:
            raise Refusal(Reason.NOT_ALLOWED, "This event needs a role. /status shows which.")
        if seat.attempts >= game.rules.attempts:
            raise Refusal(
                Reason.NO_ATTEMPTS,
                f"You have used your {count(seat.attempts, 'attempt')}. "
                "If nobody hits, the nearest guess wins.",
            )
        if seat.attempts:
            wait_for(terms.cooldown, seat.guessed_at, now, "Not so fast.")

    def track(self, game: Game, seat: Seat | None) -> Track:
        if seat is None:
            return game.track
        return tracks.combine(game.track, seat.track, space_of(game.rules))

    def attempts(self, game: Game, seat: Seat | None) -> int:
        return seat.attempts if seat else 0

    def is_last_chance(self, game: Game, seat: Seat) -> bool:
        return self.hints(game.rules) is not Hints.PUBLIC and super().is_last_chance(game, seat)

    def advance(self, game: Game, seat: Seat, move: Move, track: Track, last: bool) -> Step:
        seat = replace(seat, guessed_at=move.at)
        if self.hints(game.rules) is Hints.PUBLIC:
            game = replace(game, track=track)
        else:
            seat = replace(seat, track=track)
        distance = abs(int(move.guess) - int(game.secrets[0]))
        if game.nearest is None or distance < game.nearest.distance:
            game = replace(game, nearest=Nearest(seat.player, move.guess, distance))
        if move.hint is not Hint.CORRECT:
            return Step(game, seat, move)
        closed = closing(game, seat, move, seat.attempts)
        return Step(next_round(game, closed, move.at), seat, move, closed)

    def time_out(self, game: Game, now: float) -> Game:
        return replace(game, ending=Ending.PLAYED_OUT)

    def close(self, game: Game, seats: Sequence[Seat]) -> Game:
        won = game.nearest and game.ending is Ending.PLAYED_OUT
        return replace(game, winner=game.nearest.player) if game.nearest and won else game


def clue(game: Game) -> Game:
    """Tell everyone in which half of what is left the secret lies."""
    terms_of(game.rules)
    space = space_of(game.rules)
    left = tracks.possible(game.track, space)
    if len(left) < 4:
        raise Refusal(Reason.NOT_ALLOWED, "Another clue could give the number away.")
    upper = left[len(left) // 2]
    if space.below(game.secrets[0]) < upper:
        return replace(game, track=replace(game.track, ceilings=(space.at(upper),)))
    return replace(game, track=replace(game.track, floors=(space.at(upper - 1),)))


def stop(game: Game) -> Game:
    terms_of(game.rules)
    return replace(game, ending=Ending.STOPPED)


def repeats(game: Game) -> bool:
    """Whether a game that has ended is followed by another round."""
    return bool(game.rules.event and game.rules.event.repeat and game.winner)
