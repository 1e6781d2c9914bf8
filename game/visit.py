"""One transaction's work on one place: load its game, apply a rule, write, collect views."""

from dataclasses import replace

from game import rules
from game.errors import Reason, Refusal
from game.model import Game, Place, Request, Step, Venue
from game.store import Errand, Transaction
from game.views import Result, View, result_of, view_of

# Longer than a delivery can take, so a hold runs out only if its process has died.
HOLD_SECONDS = 60
JUST_ENDED_SECONDS = 60


class Visit:
    def __init__(self, tx: Transaction, place: Place, now: float) -> None:
        self.tx = tx
        self.place = place
        self.now = now
        self.views: list[View] = []
        self.opened_round = False
        self.game = tx.games.open_in(place.channel)

    def pass_deadline(self) -> bool:
        """Apply the open game's deadline if it has passed, and leave a notice of it."""
        if self.game is None or self.now < self.game.deadline:
            return False
        game, _ = self._write(Step(rules.time_out(self.game, self.now)))
        self.tx.notices.add(game.id, game.place, Errand.NEWS, first_due(game.place, self.now))
        return True

    def collect_notices(self) -> None:
        """Take what the channel is owed, since the answer to a request can always carry it."""
        for notice_id in self.tx.notices.waiting_in(self.place.channel, self.now):
            notice = self.tx.notices.hold(notice_id, self.now, self.now + HOLD_SECONDS)
            if notice and (game := self.tx.games.get(notice.game)):
                self.views.append(view_of(Step(game), result(self.tx, game), notice=notice.id))

    def open_game(self, request: Request) -> Game:
        """The game that a request means, or a Refusal that says why there is none."""
        if self.game is None:
            raise no_game(self.tx, request, self.now)
        if request.game not in (None, self.game.id):
            raise stale()
        return self.game

    def add(self, game: Game) -> None:
        self.game = replace(game, id=self.tx.games.add(game))
        self.opened_round = True
        self.views.append(view_of(Step(self.game)))

    def apply(self, step: Step) -> None:
        game, outcome = self._write(step)
        self.opened_round |= step.closed is not None
        self.views.append(view_of(replace(step, game=game) if outcome else step, outcome))

    def _write(self, step: Step) -> tuple[Game, Result | None]:
        game, games, outcome = step.game, self.tx.games, None
        if step.seat:
            games.save_seat(game.id, step.seat)
        if step.move:
            games.add_move(game.id, step.move)
        if game.ending:
            seats = games.seats(game.id)
            game = rules.crown(game, seats)
            outcome = result_of(game, games.moves(game.id), seats)
        games.save(game)
        self.game = None if game.ending else game
        return game, outcome


def first_due(place: Place, now: float) -> float | None:
    return None if place.venue is Venue.GUEST else now


def result(tx: Transaction, game: Game) -> Result | None:
    if game.ending is None:
        return None
    return result_of(game, tx.games.moves(game.id), tx.games.seats(game.id))


def stale() -> Refusal:
    return Refusal(Reason.STALE, "That belongs to an earlier game. /status shows the latest one.")


def no_game(tx: Transaction, request: Request, now: float) -> Refusal:
    latest = tx.games.latest_in(request.place.channel)
    start = "Start one with /number, /char or /letters."
    meant = latest if latest and request.game in (None, latest.id) else None
    if meant and meant.winner and now - meant.active_at < JUST_ENDED_SECONDS:
        cause = f"{meant.winner.name} got there first, so there is no game here"
        return Refusal(Reason.LATE, f"Too late: {cause}. {start}")
    if request.game is not None:
        return stale()
    return Refusal(Reason.NO_GAME, f"There is no game here. {start}")
