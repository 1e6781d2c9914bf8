"""/event: guess-the-number giveaways."""

from collections.abc import Awaitable, Callable, Iterator
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from chat.cards.card import Card, note
from chat.client import HunchCog, staff_group
from chat.requests import posting_problem, request_of, server_of
from chat.responder import Answer
from chat.roles import role_problem, unchecked_channels
from cogs.hosting import Attempts
from game import EventTerms, Hints, Reason, Refusal, Request, Venue, make_event
from game.formats.event import LONGEST_COOLDOWN, LONGEST_PRIZE, MOST_MINUTES, is_sure_win
from game.model.errors import NeedsBot
from game.model.values import Rules
from game.modes.base import LARGEST_END
from game.text.typed import count

PERMISSION = "manage_events"


class Events(HunchCog):
    event = staff_group("event", "Run a guess-the-number giveaway", PERMISSION)

    @event.command(description="Start a giveaway in this channel. Nobody can see its number")
    @app_commands.describe(
        low="The lowest that the number can be (default 1)",
        high="The highest that it can be (default 1000)",
        prize="What the winner gets",
        minutes="How long until the nearest guess wins (default 60; up to 14 days)",
        attempts="Guesses for each player (default: up to 10, and too few to be sure of a win)",
        cooldown="Seconds between one player's guesses (default 5)",
        hints="Who is told higher or lower (default none)",
        required_role="Only members with this role may play",
        winner_role="A role to give the winner",
        repeat="Open a new round after each result, until one has no guess",
    )
    async def start(
        self,
        interaction: discord.Interaction,
        low: Range[int, -LARGEST_END, LARGEST_END] = 1,
        high: Range[int, -LARGEST_END, LARGEST_END] = 1000,
        prize: Range[str, 1, LONGEST_PRIZE] = "",
        minutes: Range[int, 1, MOST_MINUTES] = 60,
        attempts: Attempts | None = None,
        cooldown: Range[int, 0, LONGEST_COOLDOWN] = 5,
        hints: Literal["none", "private", "public"] = "none",
        required_role: discord.Role | None = None,
        winner_role: discord.Role | None = None,
        repeat: bool = False,
    ) -> None:
        async def start_event(request: Request) -> Answer:
            if request.place.venue is not Venue.SERVER:
                raise NeedsBot(
                    Reason.NOT_ALLOWED, "Hunch must be a member, to announce the winner."
                )
            if problem := posting_problem(interaction):
                raise Refusal(Reason.NOT_ALLOWED, problem)
            assert isinstance(interaction.user, discord.Member)
            if winner_role and (problem := role_problem(winner_role, interaction.user)):
                raise Refusal(Reason.NOT_ALLOWED, f"That role cannot be the prize: {problem}.")
            terms = EventTerms(
                prize=prize,
                minutes=minutes,
                cooldown=cooldown,
                hints=Hints(hints),
                required_role=required_role.id if required_role else 0,
                winner_role=winner_role.id if winner_role else 0,
                repeat=repeat,
            )
            rules = make_event(terms, low=low, high=high, attempts=attempts)
            return [await self.registry.start(request, rules), *_warnings(rules, winner_role)]

        await self._as_staff(interaction, start_event)

    @event.command(description="Tell everyone which half of the range holds the number")
    async def clue(self, interaction: discord.Interaction) -> None:
        await self._as_staff(interaction, self.registry.clue)

    @event.command(description="End this channel's giveaway, with no winner")
    async def stop(self, interaction: discord.Interaction) -> None:
        await self._as_staff(interaction, self.registry.stop)

    async def _as_staff(
        self, interaction: discord.Interaction, action: Callable[[Request], Awaitable[Answer]]
    ) -> None:
        async def work() -> Answer:
            server_of(interaction, PERMISSION)
            return await action(request_of(interaction))

        await self.answer(interaction, work)


def _warnings(rules: Rules, winner_role: discord.Role | None) -> Iterator[Card]:
    """What only the host should read."""
    if is_sure_win(rules):
        yield note(
            f"⚠️ With {count(rules.attempts, 'attempt')} each, the first player can win for sure. "
            "For a fair draw, /event stop and start again with fewer attempts or a wider range."
        )
    if winner_role and (hidden := unchecked_channels(winner_role.guild)):
        yield note(
            f"⚠️ Hunch cannot see {count(hidden, 'channel')}, so it could not check what "
            f"{winner_role.name} may do there. Make sure that it grants no moderation permission."
        )
