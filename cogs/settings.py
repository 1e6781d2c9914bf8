"""/settings: what a server's managers can change."""

from collections.abc import Awaitable, Callable
from datetime import datetime

import discord
from discord import app_commands
from discord.app_commands import Range

from chat.cards.card import Card, embed, note, question
from chat.client import Hunch, HunchCog, staff_group
from chat.registration import invite_link
from chat.requests import place_of, server_of
from game import Reason, Refusal, Venue
from game.model.values import ServerSettings
from game.services.settings import LONGEST_IDLE, SHORTEST_IDLE, Servers
from game.services.store import JobKind
from game.text.typed import count
from game.text.zones import suggest_zones, zone_named

PERMISSION = "manage_guild"
WAIT_SECONDS = 1  # for a reset, before saying that it goes on
MOST_CHOICES = 25
MOST_CHANNELS_SHOWN = 50
ASK_TO_RESET = "Empty every leaderboard of this server? Stats stay. This cannot be undone."


class ServerSetup(HunchCog):
    settings = staff_group("settings", "Set up Hunch for this server", PERMISSION)

    def __init__(self, bot: Hunch) -> None:
        super().__init__(bot)
        self.servers = Servers(bot.store, bot.clock, bot.draw)
        bot.controls["reset"] = self.confirm_reset

    @settings.command(description="Show this server's settings")
    async def show(self, interaction: discord.Interaction) -> None:
        await self._show_after(interaction, self.servers.settings)

    @settings.command(
        description="Count a message that is only a number as a guess, in this channel"
    )
    @app_commands.describe(enabled="On or off")
    async def typed(self, interaction: discord.Interaction, enabled: bool) -> None:
        async def change(server: int) -> ServerSettings:
            if enabled and not self.bot.intents.message_content:
                raise Refusal(
                    Reason.NOT_ALLOWED,
                    "This bot cannot read messages. Whoever runs it can set TYPED_GUESSES=true, "
                    "and turn on Message Content Intent in the Developer Portal.",
                )
            return await self.servers.set_typed(server, interaction.channel_id or 0, enabled)

        await self._show_after(interaction, change)

    @settings.command(description="Set how long a new game may sit idle before it expires")
    @app_commands.describe(minutes="Default 30")
    async def idle(
        self, interaction: discord.Interaction, minutes: Range[int, SHORTEST_IDLE, LONGEST_IDLE]
    ) -> None:
        await self._show_after(interaction, lambda server: self.servers.set_idle(server, minutes))

    @settings.command(description="Set the time zone in which days, weeks and months begin")
    @app_commands.describe(name="A city, a country, or such as EST or UTC+2")
    async def timezone(self, interaction: discord.Interaction, name: str) -> None:
        await self._show_after(interaction, lambda server: self.servers.set_zone(server, name))

    @timezone.autocomplete("name")
    async def complete_zone(
        self, _: discord.Interaction, text: str
    ) -> list[app_commands.Choice[str]]:
        zones = suggest_zones(text)
        return [app_commands.Choice(name=zone, value=zone) for zone in zones[:MOST_CHOICES]]

    @settings.command(description="Empty this server's leaderboards. Asks first")
    async def reset(self, interaction: discord.Interaction) -> None:
        async def work() -> Card:
            server_of(interaction, PERMISSION)
            return question(ASK_TO_RESET, "Reset leaderboards", "reset")

        await self.answer(interaction, work)

    async def confirm_reset(self, interaction: discord.Interaction) -> None:
        async def work() -> Card:
            server = server_of(interaction, PERMISSION)
            done = await self.bot.jobs.start(JobKind.RESET_LEADERBOARDS, server, WAIT_SECONDS)
            return note(f"The leaderboards are {'empty' if done else 'emptying'}.", in_place=True)

        await self.answer(interaction, work)

    async def _show_after(
        self, interaction: discord.Interaction, action: Callable[[int], Awaitable[ServerSettings]]
    ) -> None:
        async def work() -> Card:
            settings = await action(server_of(interaction, PERMISSION))
            channels = [f"<#{channel}>" for channel in settings.typed_channels]
            if len(channels) > MOST_CHANNELS_SHOWN:
                channels[MOST_CHANNELS_SHOWN:] = ["…"]
            now = datetime.fromtimestamp(self.bot.clock(), zone_named(settings.zone))
            lines = [
                f"Games expire after **{count(settings.idle_minutes, 'idle minute')}**",
                f"Time zone: `{now.tzinfo}`, where it is now **{now:%H:%M}**",
                f"Typed guesses: {' '.join(channels) or '**off**'}",
            ]
            if place_of(interaction).venue is not Venue.SERVER:
                lines.append(
                    "\nHunch is not a member here, so races, turns, events and typed guesses are "
                    f"off. [Add it]({invite_link(self.bot)})."
                )
            return Card(embed(lines, title="Settings"), private=True)

        await self.answer(interaction, work)
