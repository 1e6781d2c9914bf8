"""The sentences that Discord and the terminal share, as plain text."""

from collections.abc import Sequence

from game.model import tracks
from game.model.spaces import Space
from game.model.values import Ending, Format, Hint, Move, Round, Rules
from game.modes.base import mode_of, space_of
from game.play.grading import Grade, mean_skill
from game.play.views import Result, View
from game.text.typed import count

_ENDINGS = {
    Ending.GAVE_UP: "The game was given up.",
    Ending.ABANDONED: "The game had gone quiet, and was ended.",
    Ending.STOPPED: "The game was ended.",
    Ending.EXPIRED: "Nobody was playing, so the game expired.",
}


def opening(rules: Rules) -> str:
    return mode_of(rules).opening.format(
        low=rules.low,
        high=rules.high,
        attempts=count(rules.attempts, "attempt"),
        chances=count(rules.attempts, "chance"),
    )


def round_opening(view: View) -> str | None:
    """Only a mode that can be a series numbers its games."""
    if mode_of(view.rules).most_rounds == 1:
        return None
    return f"Let's play game {view.track.round + 1}"


def hint(rules: Rules, move: Move) -> str | None:
    mode = mode_of(rules)
    template = {Hint.HIGHER: mode.higher, Hint.LOWER: mode.lower}.get(move.hint)
    return template.format(guess=move.guess) if template else None


def verdict(rules: Rules, closed: Round) -> str:
    mode = mode_of(rules)
    if not closed.secret:
        return f"You are out of attempts. The {mode.noun} is revealed at the end."
    template = mode.win if closed.finder else mode.loss
    return template.format(secret=closed.secret, attempts=count(closed.attempts, "attempt"))


def possibilities(view: View) -> str:
    mode, space, track = mode_of(view.rules), space_of(view.rules), view.track
    left = tracks.possible(track, space)
    if not mode.lists_secrets:
        sides = [f"after {word}" for word in track.floors[:1]]
        sides += [f"before {word}" for word in track.ceilings[:1]]
        return f"Still possible: {', '.join(sides) or 'anywhere from a to z'}"
    if not (mode.lies and track.guesses):
        return f"Still possible: {'only ' if len(left) == 1 else ''}{_run(left, space)}"
    doubted = [_run(positions, space) for positions in tracks.possible_after_a_lie(track, space)]
    return (
        f"Fits every hint: {_run(left, space) if left else 'nothing, so one was a lie'}\n"
        f"Fits all but one: {', '.join(doubted) or 'nothing'}"
    )


def _run(positions: range, space: Space) -> str:
    first, last = space.at(positions[0]), space.at(positions[-1])
    return first if first == last else f"{first} to {last}"


def attempts_used(view: View) -> str:
    return f"{view.attempts} of {count(view.rules.attempts, 'attempt')} used"


def ending(view: View, result: Result) -> str:
    """How a game ended, and its secret, for when no move has just said so."""
    if result.ending is Ending.PLAYED_OUT and view.rounds:
        return verdict(view.rules, view.rounds[-1])
    noun, secrets = mode_of(view.rules).noun, result.secrets
    if view.rules.format is Format.RACE and len(secrets) > 1:
        reveal = f"The {noun}s were {', '.join(secrets)}."
    else:
        reveal = f"The {noun} was {secrets[-1]}."
    if result.ending is not Ending.PLAYED_OUT:
        return f"{_ENDINGS[result.ending]} {reveal}"
    return f"{'The race is over' if view.rules.format is Format.RACE else 'Time is up'}. {reveal}"


def the_lie(view: View, result: Result) -> str | None:
    if not result.lie:
        return None
    if view.rules.format is Format.RACE:
        return f"The lie was the hint for each player's guess {result.lie}, if that got one."
    for move in result.moves[result.lie - 1 : result.lie]:
        if move.hint in (Hint.HIGHER, Hint.LOWER):
            return f"The lie was hint {result.lie}: {move.guess}, “{move.hint}”."
    return f"Every hint was true. The lie was to be hint {result.lie}."


def series_summary(view: View) -> str | None:
    if mode_of(view.rules).most_rounds == 1:
        return None
    found = sum(closed.finder is not None for closed in view.rounds)
    return f"Series over: {found} of {count(view.rules.rounds, mode_of(view.rules).noun)} guessed."


def graded(grade: Grade) -> str:
    skill = "not graded" if grade.skill is None else f"skill {grade.skill}"
    best = grade.move.guess if grade.skill in (None, 100) else grade.best
    return f"{skill} · luck {_signed(grade.luck)} · best {best}"


def review_summary(grades: Sequence[Grade]) -> str:
    mean, luck = mean_skill(grades), sum(grade.luck for grade in grades)
    skill = "Skill not graded" if mean is None else f"Skill {mean:.0f} of 100"
    return f"{skill} · luck {_signed(luck)} attempts"


def _signed(number: float) -> str:
    return f"{number:+z.1f}"
