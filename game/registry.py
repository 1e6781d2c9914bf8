"""One open game per channel.

Invariants:
- The store holds the only copy of a game, so a restart has nothing to restore.
- A request is one transaction, and is answered only once that is committed.
- Every request first applies a deadline that has passed.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from secrets import randbelow
from weakref import WeakValueDictionary

from game import rules
from game.errors import Reason, Refusal
from game.model import Request, Rules, Seat, Source, Step
from game.store import Store, Transaction
from game.views import Outcome, view_of
from game.visit import Visit, no_game, result, stale


class _Line:
    """The requests in hand for one channel. "Late" is judged by their order, not by a clock."""

    arrived = 0
    arrived_before_round = 0


class Registry:
    """Plays games in a store. If that fails, a method raises StorageError and counts nothing."""

    def __init__(
        self,
        store: Store,
        *,
        clock: Callable[[], float] = time.time,
        draw: rules.Draw = randbelow,
    ) -> None:
        self._store = store
        self._clock = clock
        self._draw = draw
        self._lines: WeakValueDictionary[int, _Line] = WeakValueDictionary()

    async def start(self, request: Request, options: Rules, secrets: Sequence[str] = ()) -> Outcome:
        """Open a game. `secrets` has one for each round, unless the source is random."""
        return await self._act(
            request, lambda visit, _: self._open(visit, request, options, secrets)
        )

    async def play_again(self, request: Request) -> Outcome:
        """Open a game with the options of `request.game`, and a new random secret."""

        def action(visit: Visit, _: bool) -> None:
            earlier = visit.tx.games.get(request.game or 0)
            if earlier is None or earlier.place.channel != request.place.channel:
                raise stale()
            self._open(visit, request, replace(earlier.rules, source=Source.RANDOM), ())

        return await self._act(request, action)

    async def guess(self, request: Request, text: str) -> Outcome:
        def action(visit: Visit, late: bool) -> None:
            game, games = visit.open_game(request), visit.tx.games
            if late:
                raise rules.too_late(game)
            value = rules.read_guess(game, request, text, visit.now)
            seat = games.seat(game.id, request.player.id) or Seat(request.player, game.players + 1)
            repeated = games.was_guessed(game.id, game.track.round, value)
            visit.apply(rules.guess(game, seat, value, visit.now, repeated=repeated))

        return await self._act(request, action)

    async def give_up(self, request: Request) -> Outcome:
        def action(visit: Visit, _: bool) -> None:
            visit.apply(Step(rules.give_up(visit.open_game(request), request, visit.now)))

        return await self._act(request, action)

    async def status(self, request: Request) -> Outcome:
        """The open game, or else the latest result, as this player may see it."""

        def action(visit: Visit, _: bool) -> None:
            visit.collect_notices()
            game = visit.game or visit.tx.games.latest_in(request.place.channel)
            if game is None:
                raise no_game(visit.tx, request, visit.now)
            if not any(view.game == game.id for view in visit.views):
                visit.views.append(view_of(Step(game), result(visit.tx, game), private=True))

        return await self._act(request, action)

    async def peek(self, request: Request) -> Outcome:
        """The open game that a request means. Unlike `status`, it only reads."""

        def work(tx: Transaction) -> Outcome:
            try:
                game = Visit(tx, request.place, now).open_game(request)
            except Refusal as refusal:
                return Outcome(refusal=refusal)
            return Outcome((view_of(Step(game), private=True),))

        now = self._clock()
        return await self._store.read(work)

    def _open(self, visit: Visit, request: Request, options: Rules, secrets: Sequence[str]) -> None:
        if visit.game:
            raise Refusal(
                Reason.GAME_OPEN,
                "There is already a game here. Join in with /guess, see it with /status, "
                "or end it with /giveup.",
            )
        visit.add(rules.start(request, options, secrets, visit.now, self._draw, rules.IDLE_LIMIT))

    async def _act(self, request: Request, action: Callable[[Visit, bool], None]) -> Outcome:
        now = self._clock()
        line = self._lines.setdefault(request.place.channel, _Line())
        line.arrived = ticket = line.arrived + 1

        def work(tx: Transaction) -> Outcome:
            if request.id is not None and not tx.games.first_sight(request.id, now):
                return Outcome()
            visit = Visit(tx, request.place, now)
            if visit.pass_deadline() or visit.game is None:
                visit.collect_notices()
            try:
                action(visit, ticket <= line.arrived_before_round)
            except Refusal as refusal:
                return Outcome(tuple(visit.views), refusal.with_traceback(None))
            finally:
                if visit.opened_round:
                    line.arrived_before_round = line.arrived
            return Outcome(tuple(visit.views))

        return await self._store.write(request.place.channel, work)
