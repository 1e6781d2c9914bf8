"""One transaction's work on one place: load its game, write a rule's step, collect views."""

from game.formats import event, format_of
from game.formats.base import standing
from game.formats.race import MOST_SHOWN
from game.model.errors import Reason, Refusal
from game.model.frozen import replace
from game.model.values import Ending, Format, Game, Hints, Place, Request, Seat, Step, Venue
from game.play import grading, rules
from game.play.names import renamed
from game.play.views import Result, View, result_of, view_of
from game.services import scoring as totals
from game.services.damage import blaming
from game.services.erasure import forget_if_settled
from game.services.store import Errand, Notice, Transaction

# Longer than a delivery can take, so a hold runs out only if its process has died.
HOLD_SECONDS = 60
BOARD_SECONDS = 5
# Discord allows few edits of a message that is over an hour old (error 30046).
OLD_BOARD_AFTER, OLD_BOARD_SECONDS = 55 * 60, 5 * 60
JUST_ENDED_SECONDS = 60


class Visit:
    def __init__(self, tx: Transaction, channel: int, now: float, draw: rules.Draw) -> None:
        self.tx = tx
        self.channel = channel
        self.now = now
        self.draw = draw
        self.views: list[View] = []
        self.opened_round = False
        self.game = tx.games.open_in(channel)

    def pass_deadline(self) -> bool:
        """Apply the open game's deadline if it has passed, and leave a notice of it."""
        if self.game is None or self.now < self.game.deadline:
            return False
        self.time_out(self.game)
        return True

    def time_out(self, game: Game) -> None:
        with blaming(game.id):
            game = self._write(Step(format_of(game.rules).time_out(game, self.now)))
            if format_of(game.rules).announced:
                self._owe(game, Errand.NEWS)
            if event.repeats(game):
                self._owe(self._repeat(game), Errand.NEWS)

    def owes_seal(self) -> bool:
        """Whether the channel has yet to see the open event's board, which holds its seal."""
        return bool(self.game and self.game.rules.event and not self.game.board)

    def collect_notices(self) -> None:
        """Take what the channel is owed, since the answer to a request can always carry it."""
        for notice_id, game_id in self.tx.notices.waiting_in(self.channel, self.now):
            if view := take_notice(notice_id, game_id, self.now, self.tx):
                self.views.append(view)

    def open_game(self, request: Request) -> Game:
        """The game that a request means, or a Refusal that says why there is none."""
        if self.game is None:
            raise no_game(self.tx, request, self.now)
        if request.game not in (None, self.game.id):
            raise stale()
        return renamed(self.game, request.player)

    def seat(self, game: Game, request: Request) -> Seat:
        seat = self.tx.games.seat(game.id, request.player.id)
        if seat is None:
            return Seat(request.player, game.players + 1)
        return seat if seat.player == request.player else replace(seat, player=request.player)

    def guess(self, game: Game, request: Request, text: str) -> Step:
        play, seat = format_of(game.rules), self.seat(game, request)
        value = rules.read_guess(game, seat, request, text, self.now)
        # To refuse a rival's private guess would be to give it away.
        by = None if play.hints(game.rules) is Hints.PUBLIC else seat.player.id
        repeated = self.tx.games.was_guessed(game.id, play.track(game, seat).round, value, by)
        step = rules.guess(game, seat, value, self.now, repeated=repeated)
        self.apply(step)
        return step

    def open(self, game: Game) -> None:
        self._show(Step(self._add(game)))

    def apply(self, step: Step) -> None:
        game = self._write(step)
        self._show(step._replace(game=game), stored_result(self.tx, game))
        if event.repeats(game):
            self._show(Step(self._repeat(game)))

    def _add(self, game: Game) -> Game:
        self.game = replace(game, id=self.tx.games.add(game))
        self.opened_round = True
        return self.game

    def _repeat(self, game: Game) -> Game:
        following = self._add(rules.repeat(game, self.now, self.draw))
        if game.starter.id in self.tx.erasures.waiting(game.id):
            self.tx.erasures.ask(following.id, game.starter.id)
        return following

    def _write(self, step: Step) -> Game:
        game, games = step.game, self.tx.games
        leaving = self.tx.erasures.waiting(game.id) if game.ending else []
        if step.seat:
            games.save_seat(game.id, step.seat)
        if step.move:
            games.add_move(game.id, step.move)
        if game.ending:
            game = self._close(game, leaving)
        if terms := game.rules.event:
            owe_board(self.tx, game, self.now)
            if game.winner and terms.winner_role:
                self._owe(game, Errand.ROLE)
        games.save(game)
        if leaving:
            forget_if_settled(self.tx, game)
        self.opened_round |= bool(self.game and self.game.track.round != game.track.round)
        self.game = None if game.ending else game
        return game

    def _close(self, game: Game, leaving: list[int]) -> Game:
        with blaming(game.id):
            seats = [] if format_of(game.rules).crowd else self.tx.games.seats(game.id)
            if seats and not game.scored:
                seats = grading.rescored(game, seats, self.tx.games.moves(game.id))
            game = rules.close(game, seats)
            staying = [seat for seat in seats if seat.player.id not in leaving]
            totals.add_up(self.tx, game, staying, self.now)
        return game

    def _show(self, step: Step, result: Result | None = None) -> None:
        """Answer with a view. One that others are waiting for is owed until it has been seen."""
        game, notice = step.game, None
        event_board = game.rules.format is Format.EVENT and step.move is None
        if event_board or (result and format_of(game.rules).contest):
            notice = self._owe(game, Errand.NEWS, held_until=self.now + HOLD_SECONDS)
        self.views.append(view_of(step, result, notice=notice))

    def _owe(self, game: Game, errand: Errand, held_until: float = 0) -> Notice:
        when, urgent = due(game.place, self.now), game.ending is not Ending.EXPIRED
        return self.tx.notices.add(game.id, game.place, errand, when, held_until, urgent=urgent)


def due(place: Place, when: float) -> float | None:
    """The bot posts only in servers that it is in. Other notices wait for the next command."""
    return when if place.venue is Venue.SERVER else None


def owe_board(tx: Transaction, game: Game, now: float) -> None:
    """Plan an edit of an event's board. The last one is not kept waiting by the slow pace."""
    slow = now - game.started_at > OLD_BOARD_AFTER and not game.ending
    pause = OLD_BOARD_SECONDS if slow else BOARD_SECONDS
    tx.notices.keep(game.id, game.place, Errand.BOARD, now + pause)


def take_notice(notice_id: int, game_id: int, now: float, tx: Transaction) -> View | None:
    with blaming(game_id):
        notice = tx.notices.hold(notice_id, now, now + HOLD_SECONDS)
        if notice is None:
            return None
        if (game := tx.games.get(notice.game)) is None:  # erased as it closed
            tx.notices.remove(notice_id)
            return None
        return view_of(Step(game), stored_result(tx, game), notice=notice)


def stored_result(tx: Transaction, game: Game) -> Result | None:
    """It reads only the seats and moves that a result shows."""
    if game.ending is None:
        return None
    if format_of(game.rules).crowd:
        return result_of(game, [], [])
    if game.rules.format is not Format.RACE:
        return result_of(game, tx.games.moves(game.id), tx.games.seats(game.id))
    if game.top:
        seats = [seat for player in game.top if (seat := tx.games.seat(game.id, player))]
    else:  # it ended in format 1
        seats = sorted(tx.games.seats(game.id), key=standing)[:MOST_SHOWN]
    moves = (move for seat in seats for move in tx.games.moves(game.id, seat.player.id))
    return result_of(game, sorted(moves), seats)


def stale() -> Refusal:
    return Refusal(Reason.STALE, "That belongs to an earlier game. /status shows the latest one.")


def no_game(tx: Transaction, request: Request, now: float) -> Refusal:
    latest = tx.games.latest_in(request.place.channel)
    start = "Start one with /number or /word; /help lists them all."
    meant = latest if latest and request.game in (None, latest.id) else None
    if (
        meant
        and (finder := rules.last_finder(meant))
        and now - meant.active_at < JUST_ENDED_SECONDS
    ):
        cause = f"{finder.name} got there first, so there is no game here"
        return Refusal(Reason.LATE, f"Too late: {cause}. {start}")
    if request.game is not None:
        return stale()
    return Refusal(Reason.NO_GAME, f"There is no game here. {start}")
