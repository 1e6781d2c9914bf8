"""What a run of hints says about the secret. Nothing here sees the secret itself."""

from game.model import Hint, Track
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
