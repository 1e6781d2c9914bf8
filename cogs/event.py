"""/event: guess-the-number giveaways."""

from collections.abc import Awaitable, Callable
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from cogs.client import HunchCog, staff_group
from cogs.requests import permission_name, request_of, server_of
from cogs.roles import role_problem
from cogs.starting import Attempts
from game import EventTerms, Hints, Outcome, Reason, Refusal, Request, make_event
from game.formats.event import LONGEST_COOLDOWN, LONGEST_PRIZE, MOST_MINUTES
from game.modes import LARGEST_END

PERMISSION = "manage_events"


class Events(HunchCog):
    event = staff_group("event", "Run a guess-the-number giveaway", PERMISSION)

    @event.command(description="Start a giveaway in this channel. Nobody can see its number")
    @app_commands.describe(
        low="The lowest that the number can be (default 1)",
        high="The highest that it can be (default 1000)",
        prize="What the winner gets",
        minutes="How long until the nearest guess wins (default 60; up to 14 days)",
        attempts="Guesses for each player (default 10; with hints, half of what halving needs)",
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
        async def start_event(request: Request) -> Outcome:
            _check_can_post(interaction)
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
            return await self.registry.start(request, rules)

        await self._as_staff(interaction, start_event)

    @event.command(description="Tell everyone which half of the range holds the number")
    async def clue(self, interaction: discord.Interaction) -> None:
        await self._as_staff(interaction, self.registry.clue)

    @event.command(description="End this channel's giveaway, with no winner")
    async def stop(self, interaction: discord.Interaction) -> None:
        await self._as_staff(interaction, self.registry.stop)

    async def _as_staff(
        self, interaction: discord.Interaction, action: Callable[[Request], Awaitable[Outcome]]
    ) -> None:
        async def work() -> Outcome:
            server_of(interaction, PERMISSION)
            return await action(request_of(interaction))

        await self.answer(interaction, work)


def _check_can_post(interaction: discord.Interaction) -> None:
    in_thread = isinstance(interaction.channel, discord.Thread)
    send = "send_messages_in_threads" if in_thread else "send_messages"
    for flag in ("view_channel", send, "embed_links"):
        if not getattr(interaction.app_permissions, flag):
            raise Refusal(
                Reason.NOT_ALLOWED,
                f"Hunch needs the {permission_name(flag)} permission here, to announce the winner.",
            )
