"""Random joins, guesses, give-ups and clock moves, in every mode and format."""

import asyncio
from collections import Counter

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from chat.cards.formats import view_card
from game import EventTerms, Format, Hints, make_event, make_rules
from game.formats import STARTABLE_FORMATS
from game.model.notices import NoticeKind
from game.modes import space_of
from storage import IN_MEMORY, open_store
from tests.support import ANN, BOB, CAT, DAN, DRAWN_MODES, EVE, Channel, Clock, Dice, payload

players = st.sampled_from([ANN, BOB, CAT, DAN, EVE])
attempts = st.integers(1, 4)
games = st.builds(
    make_rules,
    st.sampled_from(DRAWN_MODES),
    attempts=attempts,
    format=st.sampled_from(
        [format for format in STARTABLE_FORMATS if format is not Format.PRIVATE]
    ),
)
events = st.builds(
    make_event,
    st.builds(EventTerms, minutes=st.just(5), hints=st.sampled_from(Hints)),
    attempts=attempts,
)


class OneGame(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.runner = asyncio.Runner()
        self.channel = Channel(open_store(IN_MEMORY), Clock(), Dice())
        self.results = []
        self.rules = None

    @initialize(rules=games | games | events, seated=st.booleans())
    def start(self, rules, seated):
        self.rules = rules
        self.channel.dice.next = [3, 1, 4][: rules.rounds]
        self.act(self.channel.registry.start(self.channel.request(), rules))
        if seated and rules.format is Format.TURNS:
            self.runner.run(self.channel.seat_players(BOB))

    def act(self, action):
        outcome = self.runner.run(action)
        assert [payload(view_card(view)) for view in outcome.views] or outcome.refusal
        for view in outcome.views:
            self.deliver(view)

    def deliver(self, view):
        if view.result and not (view.notice and view.notice.kind is NoticeKind.BOARD):
            self.results.append(view.result)
        self.runner.run(self.channel.outbox.delivered(view))

    @rule(guesses=st.lists(st.tuples(players, st.integers(0, 7)), min_size=1, max_size=6))
    def guess(self, guesses):
        for who, index in guesses:
            self.act(self.channel.try_guess(space_of(self.rules).at(index), who))

    @rule(
        who=players,
        action=st.sampled_from(["join"] * 3 + ["begin"] * 3 + ["finish", "clue", "give_up"]),
    )
    def press(self, who, action):
        self.act(getattr(self.channel.registry, action)(self.channel.request(who)))

    @rule(seconds=st.sampled_from([1, 5, 5, 45, 45, 180, 1800]), swept=st.booleans())
    def wait(self, seconds, swept):
        self.channel.clock.advance(seconds)
        for view in self.runner.run(self.channel.sweep()) if swept else ():
            assert payload(view_card(view))["components"]
            self.deliver(view)

    @invariant()
    def there_is_at_most_one_result(self):
        assert len(self.results) <= 1

    @invariant()
    def no_attempt_is_past_the_cap(self):
        _, _, moves = self.runner.run(self.channel.stored())
        shared = self.rules.format in (Format.TOGETHER, Format.SOLO)
        used = Counter((move.round, shared or move.player) for move in moves)
        assert max(used.values(), default=0) <= self.rules.attempts

    def teardown(self):
        """Left alone, every game ends."""
        try:
            if self.rules:
                for _ in range(9):  # four players can miss two turns each
                    self.wait(1800, swept=True)
                assert len(self.results) == 1
        finally:
            self.runner.run(self.channel.store.close())
            self.runner.close()


TestOneGame = OneGame.TestCase
TestOneGame.settings = settings(max_examples=120, stateful_step_count=20)
