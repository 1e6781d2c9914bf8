"""The values that stats and leaderboards are made of. A Record's fields are stored."""

from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum

from game.model.values import Player, Stored

LAST_BUCKET = 25  # a histogram counts any longer hunt here


@dataclass(slots=True)
class Score:
    """What one game adds to one player's record. It may be neither won nor lost."""

    won: bool
    lost: bool
    skill: int = 0  # summed over the graded guesses
    graded: int = 0
    finds: tuple[int, ...] = ()  # the length of each hunt that this player ended


class Record(Stored, frozen=True):
    """A player's totals over some games."""

    games: int = 0
    wins: int = 0
    streak: int = 0
    best_streak: int = 0
    skill: int = 0
    graded: int = 0
    histogram: tuple[int, ...] = ()  # finds in 1 attempt, in 2, and so on
    puzzle: int = 0  # the latest daily that was finished

    @property
    def mean_skill(self) -> float | None:
        return self.skill / self.graded if self.graded else None

    def after(self, score: Score) -> "Record":
        streak = 0 if score.lost else self.streak + score.won
        histogram = list(self.histogram)
        for attempts in score.finds:
            bucket = min(attempts, LAST_BUCKET)
            histogram += [0] * (bucket - len(histogram))
            histogram[bucket - 1] += 1
        return Record(
            self.games + 1,
            self.wins + score.won,
            streak,
            max(self.best_streak, streak),
            self.skill + score.skill,
            self.graded + score.graded,
            tuple(histogram),
        )


class Span(StrEnum):
    DAY = "day"  # has no leaderboard; it counts the games against the daily limit
    WEEK = "week"
    MONTH = "month"
    ALL = "all"
    LAST_WEEK = "last-week"
    LAST_MONTH = "last-month"

    @property
    def sources(self) -> tuple["Span", ...]:
        """Where its standings are. Last week's stays under WEEK until its player's next game."""
        return self, *(span for span, last in LAST.items() if last is self)

    def period(self, today: date) -> int:
        """The ordinal of the day on which the present period began. A week begins on Monday."""
        if self is Span.WEEK:
            return (today - timedelta(today.weekday())).toordinal()
        if self is Span.MONTH:
            return today.replace(day=1).toordinal()
        return today.toordinal() if self is Span.DAY else 0

    def current(self, today: date) -> range:
        """The periods that count as the present one.

        A change of time zone can set the date back by two days, which must not bring a fresh
        period. One that is later still was begun by a wrong clock.
        """
        for span in self.sources[1:]:
            last = span.period(date.fromordinal(span.period(today) - 1))
            return range(last, last + 1)
        return range(self.period(today), self.period(today + timedelta(2)) + 1)


COUNTED = (Span.DAY, Span.WEEK, Span.MONTH, Span.ALL)  # those that a game adds to
LAST = {Span.WEEK: Span.LAST_WEEK, Span.MONTH: Span.LAST_MONTH}  # where an outdated one is kept


class Measure(StrEnum):
    WINS = "wins"
    SKILL = "skill"
    STREAK = "streak"


@dataclass(frozen=True, slots=True)
class Standing:
    """A player's ranked games, in the latest period of a span in which they had any."""

    period: int
    record: Record


@dataclass(frozen=True, slots=True)
class Ladder:
    """Which leaderboard."""

    server: int
    span: Span
    periods: range
    measure: Measure
    fewest_graded: int


@dataclass(frozen=True, slots=True)
class Entry:
    player: Player
    value: float
    games: int
    rank: int = 0
