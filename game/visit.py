"""One transaction's work on one place: load its game, write a rule's step, collect views."""

from game import rules, totals
from game.errors import Reason, Refusal
from game.forgetting import forget_if_settled
from game.formats import event, format_of
from game.model import Format, Game, Hints, Move, Place, Request, Seat, Step, Venue
from game.store import Errand, Notice, Transaction
from game.values import replace
from game.views import Result, View, result_of, view_of

# Longer than a delivery can take, so a hold runs out only if its process has died.
HOLD_SECONDS = 60
BOARD_SECONDS = 5
JUST_ENDED_SECONDS = 60


class Visit:
    def __init__(self, tx: Transaction, place: Place, now: float, draw: rules.Draw) -> None:
        self.tx = tx
        self.place = place
        self.now = now
        self.draw = draw
        self.views: list[View] = []
        self.opened_round = False
        self.game = tx.games.open_in(place.channel)

    def pass_deadline(self) -> bool:
        """Apply the open game's deadline if it has passed, and leave a notice of it."""
        if self.game is None or self.now < self.game.deadline:
            return False
        game, _ = self._write(Step(format_of(self.game.rules).time_out(self.game, self.now)))
        if format_of(game.rules).announced:
            self._owe(game, Errand.NEWS)
        if event.repeats(game):
            self._owe(self._repeat(game), Errand.NEWS)
        return True

    def collect_notices(self) -> None:
        """Take what the channel is owed, since the answer to a request can always carry it."""
        for notice_id in self.tx.notices.waiting_in(self.place.channel, self.now):
            if view := take_notice(self.tx, notice_id, self.now):
                self.views.append(view)

    def open_game(self, request: Request) -> Game:
        """The game that a request means, or a Refusal that says why there is none."""
        if self.game is None:
            raise no_game(self.tx, request, self.now)
        if request.game not in (None, self.game.id):
            raise stale()
        return self.game

    def seat(self, game: Game, request: Request) -> Seat:
        seat = self.tx.games.seat(game.id, request.player.id)
        return seat or Seat(request.player, game.players + 1)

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
        game, result = self._write(step)
        self._show(step._replace(game=game) if result else step, result)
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

    def _write(self, step: Step) -> tuple[Game, Result | None]:
        game, games, result = step.game, self.tx.games, None
        leaving = self.tx.erasures.waiting(game.id) if game.ending else []
        if step.seat:
            games.save_seat(game.id, step.seat)
        if step.move:
            games.add_move(game.id, step.move)
        if game.ending:
            moves, seats = history(self.tx, game)
            game = rules.close(game, seats)
            result = result_of(game, moves, seats)
            totals.add_up(self.tx, game, moves, seats, self.now, without=leaving)
        if terms := game.rules.event:
            self.tx.notices.keep(game.id, game.place, Errand.BOARD, self.now + BOARD_SECONDS)
            if game.winner and terms.winner_role:
                self._owe(game, Errand.ROLE)
        games.save(game)
        if leaving:
            forget_if_settled(self.tx, game)
        self.opened_round |= bool(self.game and self.game.track.round != game.track.round)
        self.game = None if game.ending else game
        return game, result

    def _show(self, step: Step, result: Result | None = None) -> None:
        """Answer with a view. One that others are waiting for is owed until it has been seen."""
        game, notice = step.game, None
        event_board = game.rules.format is Format.EVENT and step.move is None
        if event_board or (result and format_of(game.rules).contest):
            notice = self._owe(game, Errand.NEWS, held_until=self.now + HOLD_SECONDS)
        self.views.append(view_of(step, result, notice=notice))

    def _owe(self, game: Game, errand: Errand, held_until: float = 0) -> Notice:
        return self.tx.notices.add(
            game.id, game.place, errand, due(game.place, self.now), held_until
        )


def due(place: Place, when: float) -> float | None:
    """A guest cannot speak first, so its notices wait for a request."""
    return None if place.venue is Venue.GUEST else when


def take_notice(tx: Transaction, notice_id: int, now: float) -> View | None:
    notice = tx.notices.hold(notice_id, now, now + HOLD_SECONDS)
    if notice is None:
        return None
    if (game := tx.games.get(notice.game)) is None:  # erased as it closed
        tx.notices.remove(notice_id)
        return None
    return view_of(Step(game), stored_result(tx, game), notice=notice)


def history(tx: Transaction, game: Game) -> tuple[list[Move], list[Seat]]:
    if format_of(game.rules).crowd:
        return [], []
    return tx.games.moves(game.id), tx.games.seats(game.id)


def stored_result(tx: Transaction, game: Game) -> Result | None:
    return result_of(game, *history(tx, game)) if game.ending else None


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
