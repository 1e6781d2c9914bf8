"""What a run of hints says about the secret. Nothing here sees the secret itself."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import log2

from game.model import Hint, Move, Track
from game.spaces import Space


def narrow(track: Track, space: Space, guess: str, hint: Hint) -> Track:
    """The track after one more guess."""
    floors, ceilings = track.floors, track.ceilings
    if hint is Hint.HIGHER:
        floors = (max((*floors, guess), key=space.key),)
    elif hint is Hint.LOWER:
        ceilings = (min((*ceilings, guess), key=space.key),)
    return Track(track.round, track.guesses + 1, floors, ceilings)


def possible(track: Track, space: Space) -> range:
    """The positions of the secrets that fit every hint."""
    start = space.through(track.floors[0]) if track.floors else 0
    stop = space.below(track.ceilings[0]) if track.ceilings else space.size
    return range(start, stop)


def combine(public: Track, own: Track, space: Space) -> Track:
    """All that two runs of hints say together."""
    floors = sorted(public.floors + own.floors, key=space.key, reverse=True)
    ceilings = sorted(public.ceilings + own.ceilings, key=space.key)
    return Track(own.round, public.guesses + own.guesses, tuple(floors[:1]), tuple(ceilings[:1]))


def replay(moves: Iterable[Move], space: Space) -> Iterator[tuple[Move, Track, Track]]:
    """Each move of one hunt after another, with the track before it and after it."""
    track = Track()
    for move in moves:
        before = track if track.round == move.round else Track(move.round)
        track = narrow(before, space, move.guess, move.hint)
        yield move, before, track


def narrowing(moves: Iterable[Move], space: Space) -> dict[int, float]:
    """Each player's share of all that was learnt, in which every halving counts the same."""
    bits: dict[int, float] = defaultdict(float)
    for move, before, after in replay(moves, space):
        left = 1 if move.hint is Hint.CORRECT else len(possible(after, space))
        bits[move.player] += log2(len(possible(before, space)) / left)
    total = sum(bits.values()) or 1
    return {player: learnt / total for player, learnt in bits.items()}
