"""What a run of hints says about the secret. Nothing here sees the secret itself."""

from collections.abc import Iterable, Iterator, Sequence

from game.model.spaces import Space
from game.model.values import Hint, Move, Track

KEPT = 2  # on each side: the nearest guess, and the one that takes over if that hint was a lie


def narrow(track: Track, space: Space, guess: str, hint: Hint) -> Track:
    """The track after one more guess."""
    floors, ceilings = track.floors, track.ceilings
    if hint is Hint.HIGHER:
        floors = tuple(sorted((*floors, guess), key=space.key, reverse=True)[:KEPT])
    elif hint is Hint.LOWER:
        ceilings = tuple(sorted((*ceilings, guess), key=space.key)[:KEPT])
    return Track(track.round, track.guesses + 1, floors, ceilings)


def possible(track: Track, space: Space) -> range:
    """The positions of the secrets that fit every hint."""
    return _between(track.floors, track.ceilings, space)


def possible_after_a_lie(track: Track, space: Space) -> list[range]:
    """The positions of those that fit all but one. A value that has been guessed is not one."""
    floors, ceilings, found = track.floors, track.ceilings, []
    if floors:
        found.append(_between(floors[1:], sorted((floors[0], *ceilings), key=space.key), space))
    if ceilings:
        raised = sorted((ceilings[0], *floors), key=space.key, reverse=True)
        found.append(_between(raised, ceilings[1:], space))
    return [positions for positions in found if positions]


def _between(floors: Sequence[str], ceilings: Sequence[str], space: Space) -> range:
    start = space.through(floors[0]) if floors else 0
    stop = space.below(ceilings[0]) if ceilings else space.size
    return range(start, stop)


def misfits(value: str, track: Track, space: Space) -> int:
    """How many of the kept hints say that the secret is not this value."""
    key = space.key(value)
    below = sum(key <= space.key(floor) for floor in track.floors)
    return below + sum(key >= space.key(ceiling) for ceiling in track.ceilings)


def combine(public: Track, own: Track, space: Space) -> Track:
    """All that two runs of hints say together."""
    floors = sorted(public.floors + own.floors, key=space.key, reverse=True)
    ceilings = sorted(public.ceilings + own.ceilings, key=space.key)
    return Track(
        own.round, public.guesses + own.guesses, tuple(floors[:KEPT]), tuple(ceilings[:KEPT])
    )


def replay(moves: Iterable[Move], space: Space) -> Iterator[tuple[Move, Track, Track]]:
    """Each move of one hunt after another, with the track before it and after it."""
    track = Track()
    for move in moves:
        before = track if track.round == move.round else Track(move.round)
        track = narrow(before, space, move.guess, move.hint)
        yield move, before, track
