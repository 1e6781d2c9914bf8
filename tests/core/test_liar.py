import itertools
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import Hint, Place, Request, make_rules
from game.model import tracks
from game.model.values import Seat
from game.modes import space_of
from game.play import rules, wording
from game.play.views import view_of
from tests.support import ANN, BOB, plain


@cache
def winning_guess(before, fitting, after, attempts):
    """The position of a guess that wins for sure, or None. In order, `before` values need a lie,
    then `fitting` values need none, then `after` values need one."""

    def wins(*state):
        return sum(state) == 0 or winning_guess(*state, attempts - 1) is not None

    size = before + fitting + after
    if size >= 2**attempts:
        return None
    if fitting == 0:
        return size // 2  # the lie is spent, so this is plain halving
    for below in sorted(range(fitting), key=lambda n: abs(2 * n - fitting)):
        above = fitting - 1 - below
        if wins(below, above, after) and wins(before, below, above):
            return before + below
    for near, far, side in ((before, after, 0), (after, before, 1)):
        for outer in range(near):  # the doubted values beyond the guess
            if wins(0, 0, outer + fitting) and wins(near - 1 - outer, fitting, far):
                return size - 1 - outer if side else outer
    return None


@pytest.mark.parametrize(("values", "needed"), [(10, 6), (26, 8), (100, 10)])
def test_perfect_play_from_the_board_wins_whatever_the_secret_and_the_lie(values, needed):
    assert winning_guess(0, values, 0, needed - 1) is None
    options = make_rules("liar", high=values, attempts=needed)
    space = space_of(options)
    for draws in map(iter, itertools.product(range(values), range(needed))):
        game = rules.start(Request(Place(1), ANN), options, (), 0, lambda _, d=draws: next(d), 60)
        seat = Seat(ANN, 1)
        while not game.ending:
            fitting = tracks.possible(game.track, space)
            doubted = [i for run in tracks.possible_after_a_lie(game.track, space) for i in run]
            before = sum(index < fitting.start for index in doubted)
            state = before, len(fitting), len(doubted) - before
            choice = winning_guess(*state, needed - seat.attempts)
            value = space.at(sorted([*fitting, *doubted])[choice])
            game, seat, *_ = rules.guess(game, seat, value, 0, repeated=False)
        assert seat.found


def play(secret, lie, guesses):
    draws = iter((secret - 1, lie - 1))
    request = Request(Place(1), ANN)
    game = rules.start(request, make_rules("liar", high=20), (), 0, lambda _: next(draws), 60)
    seat = Seat(ANN, 1)
    for guess in guesses:
        if not game.ending:
            step = rules.guess(game, seat, str(guess), 0, repeated=True)
            game, seat = step.game, step.seat
            yield step


def is_false(move, value):
    guess = int(move.guess)
    return {Hint.HIGHER: value <= guess, Hint.LOWER: value >= guess}.get(move.hint, False)


values = st.integers(1, 20)


@given(values, st.integers(1, 11), st.lists(values, max_size=11))
def test_one_lie_at_most_and_a_board_made_of_the_hints_alone(secret, lie, guesses):
    moves = []
    for step in play(secret, lie, guesses):
        moves.append(step.move)
        assert (step.move.hint is Hint.CORRECT) == (int(step.move.guess) == secret)
        assert [move.number for move in moves if is_false(move, secret)] in ([], [lie])
        if step.game.ending:
            break
        view, space = view_of(step), space_of(step.game.rules)
        unguessed = set(range(1, 21)) - {int(move.guess) for move in moves}
        misfits = {value: sum(is_false(move, value) for move in moves) for value in unguessed}
        fitting = {index + 1 for index in tracks.possible(view.track, space)}
        doubted = {i + 1 for run in tracks.possible_after_a_lie(view.track, space) for i in run}
        assert fitting == {value for value in unguessed if misfits[value] == 0}
        assert doubted == {value for value in unguessed if misfits[value] == 1}
        assert secret in fitting | doubted
        for other in fitting | doubted:  # any secret that explains these hints shows the same
            told = next((move.number for move in moves if is_false(move, other)), 11)
            *_, same = play(other, told, guesses[: len(moves)])
            assert view_of(same) == view


async def test_asking_twice_exposes_the_lie_and_the_end_shows_it(channel):
    channel.dice.next = [81, 1]
    await channel.registry.start(channel.request(), make_rules("liar"))
    view = await channel.guess(50, 75)
    assert plain(wording.possibilities(view)).splitlines() == [
        "If every hint was true: 51 to 74",
        "If one was a lie: 1 to 49, 76 to 100",
    ]
    view = await channel.guess(75, by=BOB)
    assert plain(wording.possibilities(view)).splitlines() == [
        "The hints disagree, so one was a lie.",
        "If one was a lie: 51 to 74, 76 to 100",
    ]
    view = await channel.guess(82)
    assert str(wording.afterword(view, view.result)) == "🤥 The lie was hint 2: 75, “lower”."
