"""An event: a giveaway for a crowd, which the first hit wins, or else the nearest guess."""

import dataclasses
from collections.abc import Sequence
from typing import ClassVar, Self

from game.formats.base import Game, Step, wait_for
from game.model import tracks
from game.model.errors import NextStep, NotAllowed, Reason, Refusal
from game.model.frozen import replace
from game.model.notices import FollowUp, NoticeKind
from game.model.options import check_choice, check_range
from game.model.values import (
    Ending,
    EventTerms,
    Format,
    Hint,
    Hints,
    Move,
    Request,
    Result,
    Rules,
    Seat,
    Track,
)
from game.modes import number, space_of
from game.text.messages import msg, plural

ATTEMPTS_WITHOUT_HINTS = 10
MOST_MINUTES = 14 * 24 * 60
LONGEST_COOLDOWN = 24 * 60 * 60
LONGEST_PRIZE = 200

_USED_UP = plural(
    "You have used your {count} attempt. If nobody hits, the nearest guess wins.",
    "You have used your {count} attempts. If nobody hits, the nearest guess wins.",
)
_TOO_SOON = plural(
    "Not so fast. Guess again in {count} second.", "Not so fast. Guess again in {count} seconds."
)


def make_event(
    terms: EventTerms, *, low: int = 1, high: int = 1000, attempts: int | None = None
) -> Rules:
    """The rules of an event. Raises a Refusal for options that make none."""
    check_range("minutes", terms.minutes, 1, MOST_MINUTES)
    check_range("cooldown", terms.cooldown, 0, LONGEST_COOLDOWN)
    if len(terms.prize) > LONGEST_PRIZE:
        problem = msg("A prize can have {most} characters at most.", most=LONGEST_PRIZE)
        raise Refusal(Reason.BAD_OPTIONS, problem)
    terms = dataclasses.replace(terms, hints=check_choice("hints", terms.hints, Hints))
    if attempts is None:
        # Well short of a certain win: a tenth of the range, or with hints, half of halving.
        sure = _attempts_to_be_sure(terms.hints, high - low + 1)
        fair = min(sure // 10, ATTEMPTS_WITHOUT_HINTS) if terms.hints is Hints.NONE else sure // 2
        attempts = max(fair, 1)
    rules = number.MODE.make_rules(attempts, low, high)
    return dataclasses.replace(rules, format=Format.EVENT, event=terms)


def is_sure_win(rules: Rules) -> bool:
    """Whether the first player can win for certain."""
    return rules.attempts >= _attempts_to_be_sure(Event.hints(rules), space_of(rules).size)


def _attempts_to_be_sure(hints: Hints, size: int) -> int:
    return size if hints is Hints.NONE else size.bit_length()


def terms_of(rules: Rules) -> EventTerms:
    assert rules.event
    return rules.event


class Event(Game, frozen=True, kw_only=True):
    startable: ClassVar[bool] = False
    replayable: ClassVar[bool] = False
    contest: ClassVar[bool] = True
    crowd: ClassVar[bool] = True
    keeps_board: ClassVar[bool] = True

    role_problem: str = ""

    @classmethod
    def hints(cls, rules: Rules) -> Hints:
        return terms_of(rules).hints

    @classmethod
    def has_host(cls, rules: Rules) -> bool:
        return True

    def opened(self) -> Self:
        return replace(self, deadline=self.started_at + terms_of(self.rules).minutes * 60)

    def admit(self, seat: Seat, request: Request, now: float) -> None:
        terms = terms_of(self.rules)
        if terms.required_role and terms.required_role not in request.roles:
            problem = msg("This event needs a role.")
            raise Refusal(Reason.NOT_ALLOWED, problem, NextStep.GET_ROLE, terms.required_role)
        if seat.attempts >= self.rules.attempts:
            raise Refusal(Reason.NO_ATTEMPTS, _USED_UP(count=seat.attempts))
        if seat.attempts:
            wait_for(terms.cooldown, seat.guessed_at, now, _TOO_SOON)

    def known_to(self, seat: Seat | None) -> Track:
        return tracks.combine(self.track, seat.track, space_of(self.rules)) if seat else self.track

    def attempts(self, seat: Seat | None) -> int:
        return seat.attempts if seat else 0

    def is_last_chance(self, seat: Seat) -> bool:
        return self.hints(self.rules) is not Hints.PUBLIC and super().is_last_chance(seat)

    def advance(self, seat: Seat, move: Move, track: Track, last: bool) -> Step:
        game, seat = self, replace(seat, guessed_at=move.at)
        if self.hints(self.rules) is Hints.PUBLIC:
            game = replace(game, track=track)
        else:
            seat = replace(seat, track=track)
        if move.hint is not Hint.CORRECT:
            return Step(game, seat, move)
        closed = self.round_after(seat, move, seat.attempts)
        return Step(game.next_round(closed, move.at), seat, move, closed)

    def time_out(self, now: float) -> Step:
        return Step(replace(self, ending=Ending.PLAYED_OUT))

    def give_up(self, request: Request, now: float) -> Step:
        raise NotAllowed(msg("An event ends with a hit or at its deadline."), NextStep.STOP_EVENT)

    def closed(self, seats: Sequence[Seat]) -> Self:
        if self.nearest and self.ending is Ending.PLAYED_OUT:
            return replace(self, winner=self.nearest.player)
        return self

    def completed(self, result: Result) -> Result:
        nearest = self.nearest if self.winner else None
        return dataclasses.replace(result, nearest=nearest, role_problem=self.role_problem)

    def repeats(self) -> bool:
        return terms_of(self.rules).repeat and self.winner is not None

    def is_seal_pending(self) -> bool:
        return not (self.board or self.ending)

    def follow_ups(self, now: float) -> Sequence[FollowUp]:
        gets_role = self.winner and terms_of(self.rules).winner_role
        return [*super().follow_ups(now), *([FollowUp(NoticeKind.ROLE)] if gets_role else [])]

    def after_failure(self, kind: NoticeKind, problem: str) -> tuple[Self, Sequence[FollowUp]]:
        if kind is NoticeKind.BOARD:
            return super().after_failure(kind, problem)
        return replace(self, role_problem=problem), [FollowUp(NoticeKind.WARNING)]

    def needs_players_after_its_end(self) -> bool:
        return True  # to ping the winner, and to give them their role


def clue(game: Game, seat: Seat, request: Request, now: float) -> Step:
    """Tell everyone in which half of what is left the secret lies."""
    _check_event(game)
    space = space_of(game.rules)
    left = tracks.possible(game.track, space)
    if len(left) < 4:
        raise NotAllowed(msg("Another clue could give the number away."))
    upper = left[len(left) // 2]
    if space.below(game.secrets[0]) < upper:
        return Step(replace(game, track=replace(game.track, ceilings=(space.at(upper),))))
    return Step(replace(game, track=replace(game.track, floors=(space.at(upper - 1),))))


def stop(game: Game, seat: Seat, request: Request, now: float) -> Step:
    _check_event(game)
    return Step(replace(game, ending=Ending.STOPPED))


def _check_event(game: Game) -> None:
    if not isinstance(game, Event):
        raise Refusal(Reason.NO_GAME, msg("The game here is not an event."), NextStep.GIVE_UP)
