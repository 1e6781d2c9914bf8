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

from game.formats import event, race, turns
from game.model.errors import Reason, Refusal
from game.model.values import Game, Request, Rules, Source, Step
from game.play import rules
from game.play.views import Outcome, view_of
from game.services import damage
from game.services.store import Store, Transaction
from game.services.unit_of_work import Visit, no_game, stale, stored_result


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
            if not earlier or earlier.place.channel != request.place.channel or earlier.rules.event:
                raise stale()
            self._open(visit, request, replace(earlier.rules, source=Source.RANDOM), ())

        return await self._act(request, action)

    async def guess(self, request: Request, text: str) -> Outcome:
        def action(visit: Visit, late: bool) -> None:
            game = visit.open_game(request)
            if request.typed and not rules.takes_typed_guesses(game.rules):
                return
            if late:
                raise rules.too_late(game)
            visit.guess(game, request, text)

        return await self._act(request, action)

    async def give_up(self, request: Request) -> Outcome:
        return await self._change(request, lambda game, now: rules.give_up(game, request, now))

    async def join(self, request: Request) -> Outcome:
        """Sit down at a game of turns."""
        return await self._change(request, lambda game, now: turns.join(game, request, now))

    async def begin(self, request: Request) -> Outcome:
        """Give the first turn."""
        return await self._change(request, lambda game, now: turns.begin(game, request, now))

    async def finish(self, request: Request) -> Outcome:
        """End a race whose entrants are all done."""
        return await self._change(request, lambda game, _: race.finish(game))

    async def clue(self, request: Request) -> Outcome:
        """Halve an event's range. Who may run events is for the caller to check."""
        return await self._change(request, lambda game, _: event.clue(game))

    async def stop(self, request: Request) -> Outcome:
        """End an event with no winner. Who may run events is for the caller to check."""
        return await self._change(request, lambda game, _: event.stop(game))

    async def status(self, request: Request) -> Outcome:
        """The open game, or else the latest result, as this player may see it."""

        def action(visit: Visit, _: bool) -> None:
            visit.collect_notices()
            game = visit.game or visit.tx.games.latest_in(request.place.channel)
            if game is None:
                raise no_game(visit.tx, request, visit.now)
            if not any(view.game == game.id for view in visit.views):
                step = Step(game, visit.seat(game, request))
                visit.views.append(view_of(step, stored_result(visit.tx, game), private=True))

        return await self._act(request, action)

    async def peek(self, request: Request) -> Outcome:
        """The open game that a request means. Unlike `status`, it only reads."""

        def work(tx: Transaction) -> Outcome:
            visit = Visit(tx, request.place.channel, now, self._draw)
            try:
                game = visit.open_game(request)
            except Refusal as refusal:
                return Outcome(refusal=refusal)
            return Outcome((view_of(Step(game, visit.seat(game, request)), private=True),))

        now = self._clock()
        return await self._store.read(work)

    def _open(self, visit: Visit, request: Request, options: Rules, secrets: Sequence[str]) -> None:
        if visit.game:
            raise Refusal(
                Reason.GAME_OPEN,
                "There is already a game here. Join in with /guess, see it with /status, "
                "or start yours in another channel or a thread.",
            )
        idle = visit.tx.servers.enrol(request.place.server).idle_minutes * 60
        visit.open(rules.start(request, options, secrets, visit.now, self._draw, idle))

    async def _change(self, request: Request, rule: Callable[[Game, float], Game]) -> Outcome:
        def action(visit: Visit, _: bool) -> None:
            game = visit.open_game(request)
            changed, seat = rule(game, visit.now), visit.seat(game, request)
            if seat.attempts:  # it may have a new name
                visit.tx.games.save_seat(game.id, seat)
            visit.apply(Step(changed))

        return await self._act(request, action)

    async def _act(self, request: Request, action: Callable[[Visit, bool], None]) -> Outcome:
        """Run an action, telling it whether the request arrived before the round opened."""
        now, place = self._clock(), request.place
        line = self._lines.setdefault(place.channel, _Line())
        line.arrived = ticket = line.arrived + 1

        def work(tx: Transaction) -> Outcome:
            if (
                request.typed
                and place.channel not in tx.servers.settings(place.server).typed_channels
            ):
                return Outcome()
            if request.id is not None and not tx.games.first_sight(request.id, now):
                return Outcome()
            visit = Visit(tx, place.channel, now, self._draw)
            between_games = visit.pass_deadline() or visit.game is None
            if visit.owes_seal() or (between_games and not request.typed):
                visit.collect_notices()
            try:
                action(visit, visit.opened_round or ticket <= line.arrived_before_round)
            except Refusal as refusal:
                return Outcome(tuple(visit.views), refusal.with_traceback(None))
            finally:
                if visit.opened_round:
                    line.arrived_before_round = line.arrived
            return Outcome(tuple(visit.views))

        return await damage.write(self._store, place.channel, work)


class ButtonRegistry(Registry):
    """With the actions that only a button offers, which are not part of the public API."""

    async def finish_as_player(self, request: Request) -> Outcome:
        return await self._change(
            request, lambda game, now: race.finish_as_player(game, request, now)
        )

    async def concede(self, request: Request) -> Outcome:
        def action(visit: Visit, _: bool) -> None:
            game = visit.open_game(request)
            visit.apply(race.concede(game, visit.seat(game, request)))

        return await self._act(request, action)
