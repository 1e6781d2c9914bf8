"""The daily puzzle: one word a day for each server.

It is a game like any other, in a place that no channel has, and the day's first player opens it.
Puzzles are numbered, and streaks follow the numbers, so that time zones cannot disturb them.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta

from game import grading, rules, totals
from game.errors import Reason, Refusal
from game.model import Ending, Format, Game, Leader, Move, Place, Player, Request, Seat, Step, Venue
from game.modes import WORD, make_rules
from game.store import Store, Transaction, server_queue
from game.tally import Tally
from game.views import View, view_of
from game.visit import Visit
from game.zones import local_date, zone_named

RECORD = "daily"  # in place of a mode, in a player's stats
RULES = replace(make_rules(WORD.name), format=Format.DAILY)
HALF_A_DAY = 12 * 60 * 60


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A day's puzzle, as one player may see it."""

    number: int
    view: View
    moves: list[Move]
    skills: list[int | None]  # of each move, once done. Luck would tell of the secret
    record: Tally
    solved: int
    leaders: tuple[Leader, ...]
    last_word: str  # of the puzzle before


class Dailies:
    def __init__(self, store: Store, clock: Callable[[], float], draw: rules.Draw) -> None:
        self._store = store
        self._clock = clock
        self._draw = draw

    async def play(self, request: Request, text: str | None = None) -> Puzzle | None:
        """Today's puzzle, after a guess if there is one. None for a request seen before."""

        def work(tx: Transaction) -> Puzzle | None:
            if request.id is not None and not tx.games.first_sight(request.id, now):
                return None
            visit = open_today(tx, request.place.server, now, self._draw)
            if visit.game is None or request.game not in (None, visit.game.id):
                raise Refusal(Reason.STALE, "That was an earlier day's puzzle. /daily has today's.")
            if text is None:
                return _puzzle(tx, Step(visit.game, visit.seat(visit.game, request)))
            step = visit.guess(visit.game, request, text)
            if step.seat and step.seat.done:
                _add_up(tx, step.game, step.seat, now)
            return _puzzle(tx, step)

        now = self._clock()
        return await self._store.write(server_queue(request.place.server), work)

    async def finished(self, request: Request) -> Puzzle:
        """The puzzle `request.game`, of any day, if this player has finished it."""

        def work(tx: Transaction) -> Puzzle:
            game = tx.games.get(request.game or 0)
            seat = game and tx.games.seat(game.id, request.player.id)
            if not (game and game.place == _place(request.place.server) and seat and seat.done):
                raise Refusal(Reason.STALE, "You have no finished puzzle to share. Try /daily.")
            return _puzzle(tx, Step(game, seat))

        return await self._store.read(work)


def open_today(tx: Transaction, server: int, now: float, draw: rules.Draw) -> Visit:
    visit = Visit(tx, _place(server), now, draw)
    visit.pass_deadline()
    if visit.game is None:
        zone = tx.servers.enrol(server).zone
        previous = tx.games.latest_in(visit.place.channel)
        number, day = _calendar(previous, zone, now)
        midnight = datetime.combine(day + timedelta(1), time(), zone_named(zone)).timestamp()
        game = rules.start(Request(visit.place, Player(0, "")), RULES, (), now, draw, idle=0)
        last_word = previous.secrets[0] if previous else ""
        visit.open(replace(game, puzzle=number, deadline=midnight, last_word=last_word))
    return visit


def pin_today(tx: Transaction, server: int, now: float, draw: rules.Draw) -> None:
    """Before the time zone changes, number the days that have passed by the old one."""
    if tx.games.latest_in(_place(server).channel):
        open_today(tx, server, now, draw)


def as_of_now(tx: Transaction, server: int, record: Tally, now: float) -> Tally:
    latest = tx.games.latest_in(_place(server).channel)
    if latest and latest.ending is None and now < latest.deadline:
        return _as_of(latest.puzzle, record)
    return _as_of(_calendar(latest, tx.servers.settings(server).zone, now)[0], record)


def _as_of(puzzle: int, record: Tally) -> Tally:
    """A day that was missed has ended the streak."""
    return record if record.puzzle >= puzzle - 1 else replace(record, streak=0)


def _place(server: int) -> Place:
    return Place(server_queue(server), server, Venue.SERVER)


def _calendar(previous: Game | None, zone: str, now: float) -> tuple[int, date]:
    """The number and date of the puzzle for `now`, once the previous one has closed."""
    today = local_date(now, zone)
    if previous is None:
        return 1, today
    # The next day by the present zone. After a change of zone, it lasts from 12 to 36 hours.
    following = local_date(previous.deadline + HALF_A_DAY, zone)
    today = max(today, following)
    return previous.puzzle + 1 + (today - following).days, today


def _add_up(tx: Transaction, game: Game, seat: Seat, now: float) -> None:
    server, player = game.place.server, seat.player.id
    if player in tx.erasures.waiting(game.id):
        return
    finished = replace(game, ending=Ending.PLAYED_OUT, winner=seat.player if seat.found else None)
    (score,) = totals.scores(finished, tx.games.moves(game.id, player), [seat])
    record = _as_of(game.puzzle, tx.totals.record(server, player, RECORD)).after(score)
    tx.totals.save_record(server, player, RECORD, replace(record, puzzle=game.puzzle), now)


def _puzzle(tx: Transaction, step: Step) -> Puzzle:
    game, seat = step.game, step.seat
    assert seat
    moves = tx.games.moves(game.id, seat.player.id)
    grades = grading.grade(game.rules, moves, game.secrets) if seat.done else []
    return Puzzle(
        number=game.puzzle,
        view=view_of(step, private=True),
        moves=moves,
        skills=[grade.skill for grade in grades],
        record=_as_of(game.puzzle, tx.totals.record(game.place.server, seat.player.id, RECORD)),
        solved=game.solved,
        leaders=game.leaders,
        last_word=game.last_word,
    )
